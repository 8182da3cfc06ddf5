// fs/promises. Each result settles its promise in poll, when no other promise job is waiting, so a script
// cannot count the jobs that Node's own wrappers add.
'use strict';

const { lazy } = require('internal/lazy');
const { refuseRest } = require('internal/refuse');
const { toOptions, toPath } = require('internal/fs/arguments');
const { calls } = require('internal/fs/calls');
const { promised } = require('internal/fs/drive');

const handles = () => require('internal/fs/handle');

/** @type {Record<string, any>} */
const promises = {};

// prettier-ignore
for (const name of ['access', 'chmod', 'chown', 'copyFile', 'cp', 'lchown', 'link', 'lstat', 'lutimes', 'mkdir', 'mkdtemp',
  'opendir', 'readdir', 'readlink', 'realpath', 'rename', 'rm', 'rmdir', 'stat', 'symlink', 'truncate', 'unlink', 'utimes']) {
  const call = (/** @type {any[]} */ ...args) => promised(name, () => calls[name]('promise', ...args));
  promises[name] = Object.defineProperty(call, 'name', { value: name });
}

/** @param {any} file */
const isHandle = (file) => typeof file?.fd === 'number' && file instanceof handles().FileHandle;

/** @param {unknown} path @param {unknown} flags @param {unknown} mode */
promises.open = function open(path, flags, mode) {
  const finish = (/** @type {number} */ fd) => new (handles().FileHandle)(fd);
  return promised('open', () => ({ ...calls.open('promise', path, flags, mode), finish }));
};

/** @param {any} file @param {unknown} options */
promises.readFile = function readFile(file, options) {
  return isHandle(file)
    ? file.readFile(options)
    : promised('readFile', () => calls.readFile('promise', toPath(file), options));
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
    return promised(name, () => calls[name]('promise', toPath(file), data, options));
  };
  promises[name] = Object.defineProperty(call, 'name', { value: name });
}

lazy(promises, ['constants'], () => ({ constants: require('internal/fs/constants') }));
refuseRest(promises, 'fs.promises', ['glob', 'lchmod', 'mkdtempDisposable', 'statfs', 'watch']);

module.exports = promises;
