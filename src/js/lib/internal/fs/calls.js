// The fs calls, by name. Each checks its arguments and returns a plan: see drive.js.
'use strict';

const binding = require('binding/fs');
const check = require('internal/validators');
const { FAILS, abortError } = require('internal/fs/drive');
const {
  decode,
  isUtf8,
  toData,
  toDescriptor,
  toFlags,
  toMode,
  toOptions,
  toPath,
  toPathOrDescriptor,
  toUnixTimestamp,
} = require('internal/fs/arguments');

/** @typedef {import('internal/fs/drive').Plan} Plan */
/** @typedef {import('internal/fs/drive').Request} Request */
/** @typedef {'sync' | 'callback' | 'promise'} Style */

const [ENOENT, ENOTDIR] = [2, 20];
const { AS_TEXT } = binding;

const stats = () => require('internal/fs/stats');
const trees = () => require('internal/fs/trees');
const transfers = () => require('internal/fs/transfers');
/** @param {any} value */
const itself = (value) => value;

/** @param {number} call @param {string | number} where @param {any} options @param {Style} style @returns {Request} */
function status(call, where, options, style) {
  const finish = options?.bigint ? stats().toBigIntStats : stats().toStats;
  if (style !== 'sync' || options?.throwIfNoEntry !== false) return { call, where, finish };
  return { call, where, finish, recover: (errno) => (errno === ENOENT || errno === ENOTDIR ? undefined : FAILS) };
}

/** @param {number} call @param {string | number} where @param {any} uid @param {any} gid @returns {Request} */
function owner(call, where, uid, gid) {
  check.validateInteger(uid, 'uid', -1, 2 ** 32 - 1);
  check.validateInteger(gid, 'gid', -1, 2 ** 32 - 1);
  return { call, where, position: uid, length: gid };
}

/** @param {number} call @param {string | number} where @param {any} atime @param {any} mtime @returns {Request} */
function times(call, where, atime, mtime) {
  const named = call === binding.futimes;
  /** @param {any} time @param {string} name */
  const ms = (time, name) => Math.round(toUnixTimestamp(time, named ? name : 'time') * 1e6) / 1000;
  return { call, where, position: ms(atime, 'atime'), length: ms(mtime, 'mtime') };
}

/** A call whose result is a path. @param {number} call @param {string} where @param {any} options @returns {Request} */
function naming(call, where, options) {
  const encoding = toOptions(options).encoding || 'utf8';
  return { call, where, options: AS_TEXT, finish: (name) => decode(name, encoding) };
}

/** @param {any} mode @param {number} usual */
function smallMode(mode, usual) {
  if (mode === undefined || mode === null) return usual;
  if (typeof mode !== 'number') check.wrongType('mode', 'integer', mode);
  if (!(mode >= 0 && mode < 8)) check.outOfRange('mode', '>= 0 && <= 7', mode);
  return mode | 0;
}

/** @param {any} length */
function toLength(length = 0) {
  check.validateInteger(length, 'len');
  return Math.max(length, 0);
}

/** @param {string | ArrayBuffer} listing @param {string} folder @param {any} encoding @param {boolean} withTypes */
function toEntries(listing, folder, encoding, withTypes) {
  const isText = !encoding || isUtf8(encoding);
  /** @type {string[]} */
  const rows = decode(listing, isText ? 'utf8' : 'latin1')
    .split('\0')
    .slice(0, -1);
  return rows.map((row) => {
    const name = isText ? row.slice(1) : decode(/** @type {any} */ (Buffer.from(row.slice(1), 'latin1')), encoding);
    return withTypes ? stats().toDirent(name, row.charCodeAt(0), folder) : name;
  });
}

/** @param {Request} request @param {AbortSignal | undefined} signal @param {Style} style @returns {Plan} */
function abortable(request, signal, style) {
  if (!signal || style === 'sync') return request;
  return signal.aborted ? (done) => done(abortError(signal)) : { ...request, signal };
}

/** @param {Style} style @param {any} file @param {any} data @param {any} given @param {string} usualFlag */
function writeFile(style, file, data, given, usualFlag) {
  const { encoding, flag, mode, flush = false, signal } = toOptions(given);
  check.validateBoolean(flush ?? false, 'options.flush');
  const other = toData(data, encoding);
  const options =
    (flush ? binding.THEN_FLUSH : 0) | (style === 'promise' && other.length === 0 ? binding.SKIP_WRITE : 0);
  const where = toPathOrDescriptor(file);
  return abortable(
    { call: binding.writeFile, where, other, flags: toFlags(flag || usualFlag), mode: toMode(mode, 0o666), options },
    signal,
    style,
  );
}

/** The first parameter of each is the style of the call. @type {Record<string, (style: Style, ...args: any[]) => any>} */
const calls = {
  access: (style, path, mode) => ({ call: binding.access, where: toPath(path), mode: smallMode(mode, 0) }),
  appendFile: (style, file, data, options) => writeFile(style, file, data, options, 'a'),
  chmod: (style, path, mode) => ({ call: binding.chmod, where: toPath(path), mode: toMode(mode) }),
  chown: (style, path, uid, gid) => owner(binding.chown, toPath(path), uid, gid),
  close: (style, fd) => ({ call: binding.close, where: toDescriptor(fd) }),
  copyFile: (style, from, to, mode) => ({
    call: binding.copyFile,
    where: toPath(from, 'src'),
    other: toPath(to, 'dest'),
    flags: smallMode(mode, 0),
  }),
  cp: (style, from, to, options) =>
    require('internal/fs/copy').cp(style, toPath(from, 'src'), toPath(to, 'dest'), options),
  fchmod: (style, fd, mode) => ({ call: binding.fchmod, where: toDescriptor(fd), mode: toMode(mode) }),
  fchown: (style, fd, uid, gid) => owner(binding.fchown, toDescriptor(fd), uid, gid),
  fdatasync: (style, fd) => ({ call: binding.fdatasync, where: toDescriptor(fd) }),
  fstat: (style, fd, options) => status(binding.fstat, toDescriptor(fd), options, 'callback'),
  fsync: (style, fd) => ({ call: binding.fsync, where: toDescriptor(fd) }),
  ftruncate: (style, fd, length) => ({ call: binding.ftruncate, where: toDescriptor(fd), length: toLength(length) }),
  futimes: (style, fd, atime, mtime) => times(binding.futimes, toDescriptor(fd), atime, mtime),
  lchown: (style, path, uid, gid) => owner(binding.lchown, toPath(path), uid, gid),
  link: (style, from, to) => ({
    call: binding.link,
    where: toPath(from, 'existingPath'),
    other: toPath(to, 'newPath'),
  }),
  lstat: (style, path, options) => status(binding.lstat, toPath(path), options, style),
  lutimes: (style, path, atime, mtime) => times(binding.lutimes, toPath(path), atime, mtime),
  mkdir(style, path, options) {
    const { recursive = false, mode } = typeof options === 'object' ? (options ?? {}) : { mode: options };
    const request = { call: binding.mkdir, where: toPath(path), mode: toMode(mode, 0o777) };
    check.validateBoolean(recursive, 'options.recursive');
    if (!recursive) return request;
    /** @param {string | ArrayBuffer} first */
    const finish = (first) => decode(first, 'utf8') || undefined;
    return { ...request, call: binding.mkdirAll, options: AS_TEXT, finish };
  },
  mkdtemp: (style, prefix, options) => naming(binding.mkdtemp, toPath(prefix, 'prefix'), options),
  open: (style, path, flags, mode) => ({
    call: binding.open,
    where: toPath(path),
    flags: toFlags(flags),
    mode: toMode(mode, 0o666),
    finish: itself,
  }),
  opendir: (style, path, options) => require('internal/fs/dir').opendir(toPath(path), toOptions(options)),
  read: (style, fd, ...rest) => transfers().read(style, toDescriptor(fd), ...rest),
  readFile(style, file, options) {
    const { encoding, flag, signal } = toOptions(options);
    /** @param {string | ArrayBuffer} data */
    const finish = (data) => decode(data, encoding);
    const where = toPathOrDescriptor(file);
    return abortable(
      {
        call: binding.readFile,
        where,
        flags: toFlags(flag),
        mode: 0o666,
        options: (isUtf8(encoding) ? AS_TEXT : 0) | (style === 'promise' ? binding.PROMISED : 0),
        finish,
      },
      signal,
      style,
    );
  },
  readdir(style, path, options) {
    const { encoding, recursive, withFileTypes } = toOptions(options);
    const where = toPath(path);
    check.validateBoolean(recursive ?? false, 'options.recursive');
    if (recursive) return trees().listAll(style, where, Boolean(withFileTypes));
    /** @param {string | ArrayBuffer} listing */
    const finish = (listing) => toEntries(listing, where, encoding, withFileTypes);
    return { call: binding.readdir, where, options: AS_TEXT, finish };
  },
  readlink: (style, path, options) => naming(binding.readlink, toPath(path), options),
  readv: (style, fd, buffers, position) => transfers().readv(toDescriptor(fd), buffers, position),
  realpath(style, path, options) {
    if (style === 'promise') return naming(binding.realpath, toPath(path), options);
    return trees().realpath(
      toPath(typeof path === 'object' && path ? path : String(path)),
      toOptions(options).encoding,
    );
  },
  rename: (style, from, to) => ({ call: binding.rename, where: toPath(from, 'oldPath'), other: toPath(to, 'newPath') }),
  rm: (style, path, options) => trees().rm(toPath(path), options),
  rmdir: (style, path, options) =>
    options?.recursive ? trees().rmdirAll(toPath(path), options) : { call: binding.rmdir, where: toPath(path) },
  stat: (style, path, options) => status(binding.stat, toPath(path), options, style),
  symlink: (style, target, path) => ({ call: binding.symlink, where: toPath(target, 'target'), other: toPath(path) }),
  truncate: (style, path, length) => trees().truncate(toPath(path), toLength(length)),
  unlink: (style, path) => ({ call: binding.unlink, where: toPath(path) }),
  utimes: (style, path, atime, mtime) => times(binding.utimes, toPath(path), atime, mtime),
  write: (style, fd, data, offset, length, position) =>
    transfers().write(toDescriptor(fd), data, offset, length, position),
  writeFile: (style, file, data, options) => writeFile(style, file, data, options, 'w'),
  writev: (style, fd, buffers, position) => transfers().writev(toDescriptor(fd), buffers, position),
};

/** @param {string} path @returns {Request} */
const exists = (path) => ({ call: binding.access, where: path, finish: () => true, recover: () => false });

module.exports = { calls, exists, toEntries };
