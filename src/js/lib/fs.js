// fs: each call of internal/fs/calls.js, with a callback and synchronously.
'use strict';

const { validateFunction } = require('internal/validators');
const { lazy } = require('internal/lazy');
const { refuseRest } = require('internal/refuse');
const { toPath, toUnixTimestamp } = require('internal/fs/arguments');
const { calls, exists } = require('internal/fs/calls');
const { newCaller, runNow, start } = require('internal/fs/drive');

const PROMISIFIED = Symbol.for('nodejs.util.promisify.custom');

/** @type {Record<string, any>} */
const fs = {};

/** @param {Function} action @param {string} name */
const named = (action, name) => Object.defineProperty(action, 'name', { value: name });

/** Takes the callback off the end, with any undefined after it. @param {any[]} args */
function takeCallback(args) {
  let callback = args.pop();
  while (callback === undefined && args.length > 0) callback = args.pop();
  if (typeof callback !== 'function') validateFunction(undefined, 'cb');
  return callback;
}

for (const name in calls) {
  const makePlan = calls[name];
  fs[name] = named(function (/** @type {any[]} */ ...args) {
    const callback = takeCallback(args);
    start(makePlan('callback', ...args), newCaller(name, callback), callback);
  }, name);
  fs[`${name}Sync`] = named(function (/** @type {any[]} */ ...args) {
    return runNow(makePlan('sync', ...args));
  }, `${name}Sync`);
}

// These also hand back the buffer, even with an error.
for (const [name, count, held] of [
  ['read', 'bytesRead', 'buffer'],
  ['readv', 'bytesRead', 'buffers'],
  ['write', 'bytesWritten', 'buffer'],
  ['writev', 'bytesWritten', 'buffers'],
]) {
  const transfer = (fs[name] = named(function (/** @type {number} */ fd, /** @type {any[]} */ ...given) {
    const callback = takeCallback(given);
    const args = name === 'read' ? require('internal/fs/transfers').readArguments(given) : given;
    start(
      calls[name]('callback', fd, ...args),
      newCaller(name, callback),
      (/** @type {any} */ error, bytes = 0) => callback(error, bytes, args[0]),
    );
  }, name));
  const value = (/** @type {any[]} */ ...args) =>
    new Promise((resolve, reject) =>
      transfer(...args, (/** @type {any} */ error, /** @type {number} */ bytes, /** @type {any} */ buffer) =>
        error ? reject(error) : resolve({ [count]: bytes, [held]: buffer }),
      ),
    );
  Object.defineProperty(transfer, PROMISIFIED, { value });
}

/** @param {unknown} error */
function throwIfAny(error) {
  if (error) throw error;
}

/** @param {number} fd @param {(error: any) => void} callback */
fs.close = function close(fd, callback = throwIfAny) {
  validateFunction(callback, 'cb');
  start(calls.close('callback', fd), newCaller('close', callback), callback);
};

/** @param {unknown} path */
function pathIfValid(path) {
  try {
    return toPath(path);
  } catch {
    return undefined;
  }
}

fs.exists = named((/** @type {unknown} */ given, /** @type {Function} */ callback) => {
  validateFunction(callback, 'cb');
  const path = pathIfValid(given);
  if (path === undefined) callback(false);
  else
    start(
      exists(path),
      newCaller('access', callback),
      (/** @type {null} */ _, /** @type {boolean} */ found) => callback(found),
    );
}, 'exists');
Object.defineProperty(fs.exists, PROMISIFIED, {
  value: (/** @type {unknown} */ path) => new Promise((resolve) => fs.exists(path, resolve)),
});

/** @param {unknown} given */
fs.existsSync = function existsSync(given) {
  const path = pathIfValid(given);
  return path !== undefined && runNow(exists(path));
};

// The promise version is the one system call.
fs.realpath.native = (/** @type {any[]} */ ...args) => {
  const callback = takeCallback(args);
  start(calls.realpath('promise', ...args), newCaller('realpath', callback), callback);
};
fs.realpathSync.native = (/** @type {any[]} */ ...args) => runNow(calls.realpath('promise', ...args));

/** @param {unknown} path @param {unknown} options */
fs.createReadStream = function createReadStream(path, options) {
  return Reflect.construct(require('internal/fs/streams').ReadStream, [path, options]);
};

/** @param {unknown} path @param {unknown} options */
fs.createWriteStream = function createWriteStream(path, options) {
  return Reflect.construct(require('internal/fs/streams').WriteStream, [path, options]);
};

// Node has these two only on macOS.
fs.lchmod = fs.lchmodSync = undefined;
fs._toUnixTimestamp = toUnixTimestamp;
if (require('internal/profile').major < 24) Object.assign(fs, { F_OK: 0, R_OK: 4, W_OK: 2, X_OK: 1 });

lazy(fs, ['Dirent', 'Stats'], () => require('internal/fs/stats'));
lazy(fs, ['Dir'], () => require('internal/fs/dir'));
lazy(fs, ['ReadStream', 'WriteStream', 'FileReadStream', 'FileWriteStream'], () => require('internal/fs/streams'));
lazy(fs, ['constants'], () => ({ constants: require('internal/fs/constants') }));
lazy(fs, ['promises'], () => ({ promises: require('fs/promises') }));
refuseRest(fs, 'fs', [
  'glob',
  'globSync',
  'mkdtempDisposableSync',
  'openAsBlob',
  'statfs',
  'statfsSync',
  'unwatchFile',
  'watch',
  'watchFile',
  'Utf8Stream',
]);

module.exports = fs;
