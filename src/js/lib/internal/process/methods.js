// The members of `process` that are loaded on first use.
'use strict';

const { elapsed } = require('binding/clock');
const { refuse, refuseRest } = require('internal/refuse');

const USER_ID = 1000;
const NANOSECONDS_PER_MS = 1e6;
/** The monotonic clock at the start. It is not 0, which programs take for "no time yet". */
const BOOT_MS = 1e6;

/** @param {[number, number]} [since] */
function hrtime(since = [0, 0]) {
  if (!Array.isArray(since)) require('internal/validators').validateArray(since, 'time');
  const ms = BOOT_MS + elapsed();
  const seconds = Math.floor(ms / 1000) - since[0];
  const nanoseconds = (ms % 1000) * NANOSECONDS_PER_MS - since[1];
  return nanoseconds < 0 ? [seconds - 1, nanoseconds + 1e9] : [seconds, nanoseconds];
}
hrtime.bigint = () => BigInt(BOOT_MS + elapsed()) * BigInt(NANOSECONDS_PER_MS);

/** Signal 0 only asks whether a process exists. @param {number} pid @param {string | number} [signal] */
function kill(pid, signal = 'SIGTERM') {
  const process = /** @type {any} */ (require('process'));
  if (Number(pid) !== process.pid) refuse('process.kill of another process');
  if (signal === 0) return true;
  const [name, number] =
    Object.entries(require('os').constants.signals).find((entry) => entry.includes(signal)) ?? [String(signal)];
  if (!number || name === 'SIGKILL' || name === 'SIGSTOP' || process.listenerCount(name) === 0) {
    refuse(`process.kill with ${name} and no listener`);
  }
  require('binding/wakeup').raise(() => process.emit(name, name, number));
  return true;
}

/** Fixed, since the engine's heap says nothing of V8's, and a figure that varied would set every schedule apart. */
const MEMORY = { rss: 48 << 20, heapTotal: 8 << 20, heapUsed: 4 << 20, external: 1 << 20, arrayBuffers: 16 << 10 };

const userId = () => USER_ID;
const lifecycle = () => require('internal/process/lifecycle');

module.exports = {
  hrtime,
  uptime: () => require('internal/performance').performance.now() / 1000,
  memoryUsage: Object.assign(() => ({ ...MEMORY }), { rss: () => MEMORY.rss }),
  getuid: userId,
  geteuid: userId,
  getgid: userId,
  getegid: userId,
  getgroups: () => [USER_ID],
  config: { variables: {} },
  features: { inspector: false, debug: false, uv: true, ipv6: true, tls: true },
  allowedNodeEnvironmentFlags: new Set(),
  setSourceMapsEnabled() {},
  /** @param {string} folder */
  chdir: (folder) => require('internal/fs/process').chdir(folder),
  /** @param {number | string} [mask] */
  umask: (mask) => require('binding/module_files').umask(typeof mask === 'string' ? parseInt(mask, 8) : (mask ?? -1)),
  /** @param {string} name */
  getBuiltinModule: (name) => require('internal/modules/builtins').loadBuiltin(name),
  /** @param {((error: unknown) => void) | null} callback */
  setUncaughtExceptionCaptureCallback: (callback) => lifecycle().captureWith(callback),
  hasUncaughtExceptionCaptureCallback: () => lifecycle().isCapturing(),
  openStdin: () => require('process').stdin.resume(),
  /** @param {unknown[]} args */
  _rawDebug: (...args) => require('binding/output').write(2, `${require('internal/inspect').format(...args)}\n`),
  /** Packages ask for these two to learn what Node has. @param {string} name */
  binding(name) {
    if (name === 'constants') return { fs: require('fs').constants, os: require('os').constants };
    if (name === 'buffer') return { kStringMaxLength: require('buffer').constants.MAX_STRING_LENGTH };
    return refuse(`process.binding('${name}')`);
  },
  kill,
};

refuseRest(module.exports, 'process', [
  'abort', 'availableMemory', 'constrainedMemory', 'cpuUsage', 'dlopen', 'getActiveResourcesInfo', 'loadEnvFile',
  'resourceUsage', 'setgid', 'setuid', 'setegid', 'seteuid', 'setgroups', 'initgroups', 'execve',
  'ref', 'unref', 'threadCpuUsage', '_getActiveHandles', '_getActiveRequests',
]);
