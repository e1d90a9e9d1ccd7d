import { main } from './main.js';

void main(process.env).then((code) => (process.exitCode = code));
