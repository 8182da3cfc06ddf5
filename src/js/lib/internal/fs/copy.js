// fs.cp.
'use strict';

const path = require('path');
const check = require('internal/validators');
const { awaiting } = require('internal/fs/drive');
const { fsError, plan, unless } = require('internal/fs/trees');

/** @typedef {Generator<any, any, any>} Steps */
/** @typedef {Record<string, any>} Options */

/** @type {Record<string, [string, string, number]>} */
const FAILURES = {
  ERR_FS_CP_EINVAL: ['Invalid src or dest', 'EINVAL', 22],
  ERR_FS_CP_EEXIST: ['Target already exists', 'EEXIST', 17],
  ERR_FS_CP_DIR_TO_NON_DIR: ['Cannot overwrite non-directory with directory', 'EISDIR', 21],
  ERR_FS_CP_NON_DIR_TO_DIR: ['Cannot overwrite directory with non-directory', 'ENOTDIR', 20],
  ERR_FS_CP_SYMLINK_TO_SUBDIRECTORY: ['Cannot overwrite symlink in subdirectory of self', 'EINVAL', 22],
  ERR_FS_EISDIR: ['Path is a directory', 'EISDIR', 21],
};

/** @param {string} name @param {string} message @param {string} where @returns {never} */
function fail(name, message, where) {
  const [summary, code, errno] = FAILURES[name];
  throw fsError(name, summary, { message, path: where, syscall: 'cp', errno, code });
}

/** @param {string} inner @param {string} outer */
const liesWithin = (inner, outer) => `${path.resolve(inner)}/`.startsWith(path.join(path.resolve(outer), '/'));

/** @param {string} file @param {Options} options */
const statusOf = (file, options) => plan(options.dereference ? 'stat' : 'lstat', file);

/** Results in both files' stats, or nothing if the filter leaves this one out. @param {string} from @param {string} to @param {Options} options @returns {Steps} */
function* examine(from, to, options) {
  if (options.filter) {
    const answer = options.filter(from, to);
    if (!(options.isSync ? answer : yield awaiting(answer))) return undefined;
  }
  const [source, target] = yield [statusOf(from, options), unless(statusOf(to, options), 'ENOENT')];
  if (target?.ino === source.ino) fail('ERR_FS_CP_EINVAL', 'src and dest cannot be the same', to);
  if (target && source.isDirectory() && !target.isDirectory())
    fail('ERR_FS_CP_DIR_TO_NON_DIR', `cannot overwrite non-directory ${to} with directory ${from}`, to);
  if (target?.isDirectory() && !source.isDirectory())
    fail('ERR_FS_CP_NON_DIR_TO_DIR', `cannot overwrite directory ${to} with non-directory ${from}`, to);
  if (source.isDirectory() && liesWithin(to, from))
    fail('ERR_FS_CP_EINVAL', `cannot copy ${from} to a subdirectory of self ${to}`, to);
  return { source, target };
}

/** @param {string} from @param {string} to @param {any} source @param {any} target @param {Options} options @returns {Steps} */
function* copyFile(from, to, source, target, options) {
  if (target && !options.force) return options.errorOnExist && fail('ERR_FS_CP_EEXIST', `${to} already exists`, to);
  if (target) yield plan('unlink', to);
  yield plan('copyFile', from, to, options.mode);
  if (options.preserveTimestamps) {
    const { atime, mtime } = yield plan('stat', from);
    yield plan('utimes', to, atime, mtime);
  }
  return yield plan('chmod', to, source.mode);
}

/** @param {string} from @param {string} to @param {any} source @param {any} target @param {Options} options @returns {Steps} */
function* copyFolder(from, to, source, target, options) {
  if (!options.recursive) fail('ERR_FS_EISDIR', `${from} is a directory (not copied)`, from);
  if (!target) yield plan('mkdir', to);
  const { closing, nextEntry } = require('internal/fs/dir');
  const folder = yield plan('opendir', from);
  try {
    for (let entry; (entry = yield* nextEntry(folder));) {
      const [inner, copied] = [path.join(from, entry.name), path.join(to, entry.name)];
      const both = yield* examine(inner, copied, options);
      if (both) yield* copy(inner, copied, both.target, options);
    }
  } finally {
    yield closing(folder);
  }
  if (!target) yield plan('chmod', to, source.mode);
}

/** @param {string} from @param {string} to @param {any} source @param {any} target @param {Options} options @returns {Steps} */
function* copyLink(from, to, source, target, options) {
  let text = yield plan('readlink', from);
  if (!options.verbatimSymlinks) text = path.resolve(path.dirname(from), text);
  const before = target && (yield* unless(plan('readlink', to), 'EINVAL'));
  if (before) {
    const old = path.resolve(path.dirname(to), before);
    const isFolder = (yield plan('stat', from)).isDirectory();
    if (isFolder && liesWithin(old, text))
      fail('ERR_FS_CP_EINVAL', `cannot copy ${text} to a subdirectory of self ${old}`, to);
    if (isFolder && liesWithin(text, old))
      fail('ERR_FS_CP_SYMLINK_TO_SUBDIRECTORY', `cannot overwrite ${old} with ${text}`, to);
    yield plan('unlink', to);
  }
  yield plan('symlink', text, to);
}

/** @param {string} from @param {string} to @param {any} target @param {Options} options @returns {Steps} */
function* copy(from, to, target, options) {
  const source = yield statusOf(from, options);
  const copier = source.isDirectory() ? copyFolder : source.isSymbolicLink() ? copyLink : copyFile;
  yield* copier(from, to, source, target, options);
}

/** @param {string} from @param {string} to @param {Options} options @returns {Steps} */
function* copyAll(from, to, options) {
  const both = yield* examine(from, to, options);
  if (!both) return;
  // A link above the target could put it inside the source.
  const [home, parent] = [path.resolve(from, '..'), path.resolve(to, '..')];
  for (let above = parent; above !== home && above !== '/'; above = path.dirname(above)) {
    const stats = yield* unless(plan('stat', above), 'ENOENT');
    if (!stats) break;
    if (stats.ino === both.source.ino)
      fail('ERR_FS_CP_EINVAL', `cannot copy ${from} to a subdirectory of self ${to}`, to);
  }
  if (!(yield* unless(plan('stat', parent), 'ENOENT'))) yield plan('mkdir', parent, { recursive: true });
  yield* copy(from, to, both.target, options);
}

/** @param {string} style @param {string} from @param {string} to @param {any} options */
function cp(style, from, to, options = {}) {
  check.validateObject(options, 'options');
  for (const name of ['dereference', 'errorOnExist', 'force', 'preserveTimestamps', 'recursive', 'verbatimSymlinks']) {
    if (name in options) check.validateBoolean(options[name], `options.${name}`);
  }
  if (options.filter !== undefined) check.validateFunction(options.filter, 'options.filter');
  return copyAll(from, to, { force: true, ...options, isSync: style === 'sync' });
}

module.exports = { cp };
