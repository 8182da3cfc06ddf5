// Checks the arguments of fs calls, and turns bytes into what was asked for.
'use strict';

const check = require('internal/validators');

const OPEN_FLAGS = { r: 0, w: 0o1101, a: 0o2101 };
const [O_RDWR, O_EXCL, O_SYNC] = [2, 0o200, 0o4010000];

/** @param {any} path @returns {string} */
function toPath(path, name = 'path') {
  if (typeof path === 'string' && !path.includes('\0')) return path;
  let text = path;
  if (path instanceof Uint8Array) text = Buffer.from(path).toString();
  else if (path?.href && path.protocol) text = require('url').fileURLToPath(path);
  else if (typeof path !== 'string') check.wrongType(name, ['string', 'Buffer', 'URL'], path);
  if (text.includes('\0')) check.wrongValue(name, path, 'must be a string, Uint8Array, or URL without null bytes');
  return text;
}

/** @param {any} fd @returns {number} */
function toDescriptor(fd) {
  check.validateInt32(fd, 'fd', 0);
  return fd;
}

/** @param {any} where */
const toPathOrDescriptor = (where) =>
  typeof where === 'number' && where === (where | 0) ? toDescriptor(where) : toPath(where);

/** @param {any} flags @returns {number} */
function toFlags(flags) {
  if (flags === undefined || flags === null) return 0;
  if (typeof flags === 'number') {
    check.validateInt32(flags, 'flags');
    return flags;
  }
  const plain = flags === 'r' || flags === 'w' || flags === 'a';
  if (plain) return OPEN_FLAGS[/** @type {'r'} */ (flags)];
  if (typeof flags !== 'string' || !/^(rs?|sr|wx?|xw|a[xs]?|[xs]a)\+?$/.test(flags)) check.wrongValue('flags', flags);
  let bits = OPEN_FLAGS[/** @type {'r'} */ (flags.replace(/[sx+]/g, ''))];
  if (flags.includes('+')) bits = (bits & ~3) | O_RDWR;
  return bits | (flags.includes('x') ? O_EXCL : 0) | (flags.includes('s') ? O_SYNC : 0);
}

/** @param {any} mode @param {number} [usual] @returns {number} */
function toMode(mode, usual) {
  mode ??= usual;
  if (typeof mode === 'string') {
    if (!/^[0-7]+$/.test(mode)) check.wrongValue('mode', mode, 'must be a 32-bit unsigned integer or an octal string');
    mode = parseInt(mode, 8);
  }
  check.validateUint32(mode, 'mode');
  return mode;
}

/** @param {any} time a Date, or seconds @returns {number} seconds */
function toUnixTimestamp(time, name = 'time') {
  if (typeof time === 'string' && !Number.isNaN(Number(time))) return Number(time);
  if (Number.isFinite(time)) return time < 0 ? Date.now() / 1000 : time;
  if (!(time instanceof Date)) check.wrongType(name, ['Date', 'Time in seconds'], time);
  return time.getTime() / 1000;
}

/** @param {any} encoding */
const isUtf8 = (encoding) => encoding === 'utf8' || encoding === 'utf-8';

/** @param {any} options an object, or just an encoding @returns {Record<string, any>} */
function toOptions(options) {
  if (options === undefined || options === null || typeof options === 'function') return {};
  if (typeof options === 'string') options = { encoding: options };
  else if (typeof options !== 'object') check.wrongType('options', ['string', 'Object'], options);
  const { encoding, signal } = options;
  if (encoding && !isUtf8(encoding) && encoding !== 'buffer' && !Buffer.isEncoding(encoding)) {
    check.wrongValue('encoding', encoding, 'is invalid encoding');
  }
  check.validateAbortSignal(signal, 'options.signal');
  return options;
}

/** @param {ArrayBufferView} view */
const bytesOf = (view, offset = 0, length = view.byteLength - offset) =>
  new Uint8Array(view.buffer, view.byteOffset + offset, length);

/** @param {any} data @param {any} encoding @returns {string | Uint8Array} a string stands for its UTF-8 */
function toData(data, encoding, name = 'data') {
  if (ArrayBuffer.isView(data)) return bytesOf(data);
  if (typeof data !== 'string') check.wrongType(name, ['string', 'Buffer', 'TypedArray', 'DataView'], data);
  return !encoding || isUtf8(encoding) ? /** @type {any} */ (data).toWellFormed() : Buffer.from(data, encoding);
}

/** @param {string | ArrayBuffer} data from the kernel: a string is all ASCII @param {any} encoding @returns {any} */
function decode(data, encoding) {
  if (typeof data === 'string' && isUtf8(encoding)) return data;
  const buffer = Buffer.from(/** @type {any} */ (data));
  return encoding && encoding !== 'buffer' ? buffer.toString(encoding) : buffer;
}

module.exports = {
  bytesOf,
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
};
