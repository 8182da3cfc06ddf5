// The fs calls that Node builds from several others, with the same requests in the same order.
'use strict';

const check = require('internal/validators');
const profile = require('internal/profile');
const { calls } = require('internal/fs/calls');
const { aTick, runNow } = require('internal/fs/drive');
const { decode } = require('internal/fs/arguments');

/** @typedef {Generator<any, any, any>} Steps */

/** @param {string} name @param {any[]} args */
const plan = (name, ...args) => calls[name]('callback', ...args);

/** Its result is the plan's, or else undefined. @param {any} step @param {string[]} codes @returns {Steps} */
function* unless(step, ...codes) {
  try {
    return yield step;
  } catch (error) {
    if (!codes.includes(/** @type {any} */ (error).code)) throw error;
    return undefined;
  }
}

/** Node's SystemError. @param {string} code @param {string} summary @param {{ code: string, errno: number, message: string, path: string, syscall: string }} info */
function fsError(code, summary, info) {
  const error = new Error(`${summary}: ${info.syscall} returned ${info.code} (${info.message}) ${info.path}`);
  Object.defineProperty(error, 'name', { value: 'SystemError', writable: true, configurable: true });
  return Object.assign(error, { code, info, errno: info.errno, syscall: info.syscall, path: info.path });
}

/** @param {string} path @param {number} length @returns {Steps} */
function* truncate(path, length) {
  const fd = yield plan('open', path, 'r+');
  try {
    yield plan('ftruncate', fd, length);
  } finally {
    yield plan('close', fd);
  }
}

/** @param {string} path @returns {Steps} */
function* remove(path) {
  const stats = yield* unless(plan('lstat', path), 'ENOENT');
  if (!stats) return;
  try {
    return yield* unless(plan(stats.isDirectory() ? 'rmdir' : 'unlink', path), 'ENOENT');
  } catch (error) {
    if (/** @type {any} */ (error).code !== 'ENOTEMPTY') throw error;
  }
  const names = (yield* unless(plan('readdir', path), 'ENOENT')) ?? [];
  if (names.length > 0) yield names.map((/** @type {string} */ name) => remove(`${path}/${name}`));
  yield* unless(plan('rmdir', path), 'ENOENT');
}

/** @param {string} path @param {any} options @returns {Steps} */
function* removeWithRetries(path, { maxRetries = 0, retryDelay = 100 }) {
  for (let tries = 1; tries <= maxRetries; tries++) {
    try {
      return yield* remove(path);
    } catch (error) {
      if (!['EBUSY', 'EMFILE', 'ENOTEMPTY', 'EPERM'].includes(/** @type {any} */ (error).code)) throw error;
    }
    yield (/** @type {() => void} */ done) => setTimeout(done, tries * retryDelay);
  }
  return yield* remove(path);
}

/** @param {string} path @param {any} options */
function rm(path, options = {}) {
  check.validateObject(options, 'options');
  const { recursive = false, force = false } = options;
  check.validateBoolean(recursive, 'options.recursive');
  check.validateBoolean(force, 'options.force');
  return (
    /** @returns {Steps} */ function* () {
      /** @type {any} */
      const stats = yield* unless(plan('lstat', path), ...(force ? ['ENOENT'] : []));
      if (stats?.isDirectory() && !recursive) {
        throw fsError('ERR_FS_EISDIR', 'Path is a directory', {
          code: 'EISDIR',
          message: 'is a directory',
          path,
          syscall: 'rm',
          errno: 21,
        });
      }
      yield* removeWithRetries(path, options);
    }
  )();
}

/** @param {string} path @param {any} options */
function rmdirAll(path, options) {
  if (profile.major >= 26) check.wrongValue('options.recursive', options.recursive, 'is no longer supported');
  return (
    /** @returns {Steps} */ function* () {
      /** @type {any} */
      const stats = yield plan('lstat', path);
      yield stats.isDirectory() ? removeWithRetries(path, options) : plan('rmdir', path);
    }
  )();
}

/** @param {string} path */
const leadsToFolder = (path) =>
  runNow(unless(plan('stat', path), 'ENOENT', 'ELOOP', 'ENOTDIR', 'EACCES'))?.isDirectory();

/** A recursive readdir. @param {string} style @param {string} root @param {boolean} withTypes @returns {Steps} */
function* listAll(style, root, withTypes) {
  const { join, relative } = require('path');
  /** @param {string} folder */
  const list = (folder) => plan('readdir', folder, { withFileTypes: true });
  const found = [];
  const waiting = [{ folder: root, entries: style === 'promise' ? yield list(root) : undefined }];
  // The promise version reads a folder when it meets it, and lists the latest first.
  for (let next; (next = style === 'promise' ? waiting.pop() : waiting.shift());) {
    const entries = next.entries ?? (yield list(next.folder));
    for (const entry of entries) {
      const path = join(next.folder, entry.name);
      found.push(withTypes ? entry : relative(root, path));
      const follows = entry.isSymbolicLink() && !(withTypes && style === 'promise');
      if (!(follows ? leadsToFolder(path) : entry.isDirectory()) || profile.major < 20) continue;
      waiting.push({ folder: path, entries: style === 'promise' ? yield list(path) : undefined });
    }
  }
  return found;
}

/** An lstat for each name in the path. @param {string} given @param {any} encoding @returns {Steps} */
function* realpath(given, encoding) {
  const { resolve } = require('path');
  const plain = new Set();
  let names = resolve(given).split('/').filter(Boolean);
  yield aTick;
  for (let count = 1; count <= names.length; count++) {
    const path = `/${names.slice(0, count).join('/')}`;
    if (plain.has(path)) continue;
    if (!(yield plan('lstat', path)).isSymbolicLink()) {
      plain.add(path);
      continue;
    }
    yield plan('stat', path);
    names = resolve(path, '..', yield plan('readlink', path), ...names.slice(count))
      .split('/')
      .filter(Boolean);
    count = 0;
  }
  const real = `/${names.join('/')}`;
  return encoding ? decode(real, encoding) : real;
}

module.exports = { fsError, listAll, plan, realpath, rm, rmdirAll, truncate, unless };
