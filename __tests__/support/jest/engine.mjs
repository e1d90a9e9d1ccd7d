// For a process that lasts through many test files.
import { setFlagsFromString } from 'node:v8';

// V8 would forget the code of a command that has not run for a while, and compile it again.
setFlagsFromString('--no-flush-bytecode');

// That of Node 20 spends more on optimising lukewarm code than it wins. Later ones lack the flag.
if (process.versions.v8.startsWith('11.')) setFlagsFromString('--interrupt-budget=1500000');
