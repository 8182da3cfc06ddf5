// fs/promises. A trip settles its promise in poll, when no other promise job is waiting. So a script can
// count the jobs of Node's own wrappers only where a call ends without a trip, and only there are they added.
'use strict';

const { lazy } = require('internal/lazy');
const profile = require('internal/profile');
const { refuseRest } = require('internal/refuse');
const { toOptions, toPath } = require('internal/fs/arguments');
const { calls } = require('internal/fs/calls');
const { afterJobs, promised } = require('internal/fs/drive');

const handles = () => require('internal/fs/handle');

/** @type {Record<string, any>} */
const promises = {};

// prettier-ignore
for (const name of ['access', 'chmod', 'chown', 'copyFile', 'cp', 'lchown', 'link', 'lstat', 'lutimes', 'mkdir', 'mkdtemp',
  'opendir', 'readdir', 'readlink', 'realpath', 'rename', 'rm', 'rmdir', 'stat', 'symlink', 'unlink', 'utimes']) {
  const call = (/** @type {any[]} */ ...args) => promised(name, () => calls[name]('promise', ...args));
  promises[name] = Object.defineProperty(call, 'name', { value: name });
}

/** @param {any} file */
const isHandle = (file) => typeof file?.fd === 'number' && file instanceof handles().FileHandle;

/** A call that opens its path. @param {string} name @param {number} jobs until a bad path rejects it @param {unknown} path @param {unknown[]} rest */
function opening(name, jobs, path, ...rest) {
  try {
    toPath(path);
  } catch (error) {
    return afterJobs(jobs, Promise.reject(error));
  }
  return promised(name, () => calls[name]('promise', path, ...rest));
}

const WHOLE_FILE_JOBS = profile.oneTripFiles ? 0 : 1;

/** @param {unknown} path @param {unknown} length */
promises.truncate = function truncate(path, length) {
  return opening('truncate', 1, path, length);
};

/** @param {unknown} path @param {unknown} flags @param {unknown} mode */
promises.open = function open(path, flags, mode) {
  const finish = (/** @type {number} */ fd) => new (handles().FileHandle)(fd);
  return promised('open', () => ({ ...calls.open('promise', path, flags, mode), finish }));
};

/** @param {any} file @param {unknown} options */
promises.readFile = function readFile(file, options) {
  return isHandle(file) ? file.readFile(options) : opening('readFile', WHOLE_FILE_JOBS, file, options);
};

/** @param {unknown} path @param {any} chunks @param {unknown} given @param {string} usualFlag */
async function writeChunks(path, chunks, given, usualFlag) {
  const { flag, mode, flush } = toOptions(given);
  const handle = await promises.open(path, flag || usualFlag, mode);
  try {
    await handle.writeFile(chunks, given);
    if (flush) await handle.sync();
  } finally {
    await handle.close();
  }
}

for (const [name, usualFlag] of [
  ['writeFile', 'w'],
  ['appendFile', 'a'],
]) {
  /** @param {any} file @param {any} data @param {unknown} options */
  const call = (file, data, options) => {
    if (isHandle(file)) return file.writeFile(data, options);
    if (typeof data === 'object' && handles().isChunks(data)) return writeChunks(file, data, options, usualFlag);
    return name === 'writeFile'
      ? opening(name, WHOLE_FILE_JOBS, file, data, options)
      : afterJobs(2, opening(name, 0, file, data, options));
  };
  promises[name] = Object.defineProperty(call, 'name', { value: name });
}

lazy(promises, ['constants'], () => ({ constants: require('internal/fs/constants') }));
refuseRest(promises, 'fs.promises', ['glob', 'lchmod', 'mkdtempDisposable', 'statfs', 'watch']);

module.exports = promises;
