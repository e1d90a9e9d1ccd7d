// Preloaded into a measured process, to tell its peak memory in KiB on descriptor 3.
const fs = require('node:fs');

/** On Linux, `maxRSS` starts at the size of the process that forked this one, which can be larger. */
function peakKibibytes() {
  if (process.platform !== 'linux') return process.resourceUsage().maxRSS;
  return /^VmHWM:\s*(\d+)/m.exec(fs.readFileSync('/proc/self/status', 'utf8'))[1];
}

process.on('exit', () => fs.writeSync(3, String(peakKibibytes())));
