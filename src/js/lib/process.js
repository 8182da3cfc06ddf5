// The `process` object. Every run loads this file, so what few scripts use is in internal/process/.
'use strict';

const binding = require('binding/process');
const EventEmitter = require('events');
const { lazy } = require('internal/lazy');
const { libuv, version } = require('internal/profile');

const EXECUTABLE = '/usr/bin/node';

/** @type {any} */
const process = Object.create(Object.create(EventEmitter.prototype, { constructor: { value: function process() {} } }));
EventEmitter.call(process);

/** @type {number | undefined} */
let exitCode;

Object.assign(process, {
  title: 'node',
  version: `v${version}`,
  versions: { node: version, uv: libuv },
  arch: 'x64',
  platform: 'linux',
  release: { name: 'node' },
  pid: 4242,
  ppid: 4241,
  argv: [EXECUTABLE, binding.mainPath, ...binding.arguments],
  argv0: 'node',
  execArgv: [],
  execPath: EXECUTABLE,
  _exiting: false,
  nextTick: require('binding/timers').nextTick,
  reallyExit: binding.exit,
  cwd: require('binding/module_files').workingFolder,
  /** @param {number} [code] */
  exit(code) {
    require('internal/process/lifecycle').exit(code);
  },
});

Object.defineProperties(process, {
  [Symbol.toStringTag]: { value: 'process', writable: true },
  exitCode: {
    enumerable: true,
    get: () => exitCode,
    set(code) {
      exitCode = require('internal/process/lifecycle').checkedExitCode(code);
      binding.noteExitCode();
    },
  },
});

lazy(process, ['env'], () => require('internal/process/environment'));
lazy(process, ['stdout', 'stderr', 'stdin'], () => require('internal/process/stdio'));
lazy(process, ['emitWarning'], () => require('internal/process/warnings'));
lazy(
  process,
  [
    'abort', 'allowedNodeEnvironmentFlags', 'availableMemory', 'binding', 'chdir', 'config', 'constrainedMemory',
    'cpuUsage', 'dlopen', 'features', 'getActiveResourcesInfo', 'getBuiltinModule', 'getegid', 'geteuid', 'getgid',
    'getgroups', 'getuid', 'hasUncaughtExceptionCaptureCallback', 'hrtime', 'kill', 'loadEnvFile', 'memoryUsage',
    'openStdin', 'resourceUsage', 'setSourceMapsEnabled', 'setUncaughtExceptionCaptureCallback', 'setgid', 'setuid',
    'setegid', 'seteuid', 'setgroups', 'initgroups', 'execve', 'ref', 'unref', 'threadCpuUsage',
    'umask', 'uptime', '_getActiveHandles', '_getActiveRequests', '_rawDebug',
  ],
  () => require('internal/process/methods'),
);

process.on('warning', (/** @type {Error} */ warning) => require('internal/process/warnings').print(warning));

module.exports = process;
