import { setFlagsFromString } from 'node:v8';

/**
 * The V8 of Node 24 lets the space for new objects grow to a size that suits a server, which adds
 * half to the memory of a large run and saves it no time. Other versions may lack the flag.
 */
export function keepHeapSmall(): void {
  if (process.versions.v8.startsWith('13.')) setFlagsFromString('--semi-space-growth-factor=1');
}
