// Loaded into a process that is being timed. The last line of its stderr is its peak memory in megabytes.
const { readFileSync, writeSync } = require('node:fs');

process.on('exit', () => {
  // On Linux, maxRSS starts from the size of the parent.
  const kilobytes =
    process.platform === 'linux'
      ? /VmHWM:\s*(\d+)/.exec(readFileSync('/proc/self/status', 'utf8'))[1]
      : process.resourceUsage().maxRSS;
  writeSync(2, `\n${kilobytes / 1024}\n`);
});
