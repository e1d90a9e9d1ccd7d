// Preloaded into a measured process, to tell its peak memory in KiB on descriptor 3.
process.on('exit', () => require('node:fs').writeSync(3, String(process.resourceUsage().maxRSS)));
