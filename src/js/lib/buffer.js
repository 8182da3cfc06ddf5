// Buffer. Bytes are turned to text and back, compared and searched in binding/buffer.
// There is no pool, and "unsafe" memory is zeroed, so that runs repeat.
'use strict';

const native = require('binding/buffer');
const { ENCODINGS, encodingNumber, findEncoding } = require('internal/buffer/encodings');
const { lazy } = require('internal/lazy');
const {
  outOfRange,
  validateArray,
  validateInteger,
  validateNumber,
  validateString,
  wrongType,
  wrongValue,
} = require('internal/validators');

const kMaxLength = Number.MAX_SAFE_INTEGER;
const kStringMaxLength = 2 ** 29 - 24;
const errors = () => require('internal/errors').codes;

/** Shares its prototype with Buffer, which must stay callable without `new`. @type {any} */
const Bytes = class extends Uint8Array {};

/** @type {any} */
const Buffer = function Buffer(/** @type {any} */ value, /** @type {any} */ offset, /** @type {any} */ length) {
  return typeof value === 'number' ? statics.alloc(value) : statics.from(value, offset, length);
};
Buffer.prototype = Bytes.prototype;
Bytes.prototype.constructor = Buffer;
Object.setPrototypeOf(Buffer, Uint8Array);
Object.defineProperty(Buffer, Symbol.species, { value: Bytes, configurable: true });

/** @param {unknown} value @returns {value is ArrayBuffer} */
const isArrayBuffer = (value) => value instanceof ArrayBuffer || value instanceof SharedArrayBuffer;

/** @param {unknown} value @param {string} name */
function checkBytes(value, name) {
  if (!(value instanceof Uint8Array)) wrongType(name, ['Buffer', 'Uint8Array'], value);
}

/** @param {ArrayBuffer} memory @param {number} [offset] @param {number} [length] */
function fromMemory(memory, offset, length) {
  const start = Number(offset) || 0;
  const room = memory.byteLength - start;
  if (room < 0) throw new (errors().ERR_BUFFER_OUT_OF_BOUNDS)('offset');
  if (Number(length) > room) throw new (errors().ERR_BUFFER_OUT_OF_BOUNDS)('length');
  return new Bytes(memory, start, length === undefined ? room : Math.max(Number(length) || 0, 0));
}

/** @param {any} value @param {any} encoding @param {any} length @returns {any} undefined if it cannot be done */
function fromObject(value, encoding, length) {
  if (isArrayBuffer(value)) return fromMemory(value, encoding, length);
  const plain = value.valueOf?.();
  if (plain && plain !== value && (typeof plain === 'string' || typeof plain === 'object')) {
    return statics.from(plain, encoding, length);
  }
  if (value.length !== undefined || isArrayBuffer(value.buffer)) {
    return new Bytes(typeof value.length === 'number' && value.length > 0 ? value : 0);
  }
  if (value.type === 'Buffer' && Array.isArray(value.data)) return new Bytes(value.data);
  const text = value[Symbol.toPrimitive]?.('string');
  return typeof text === 'string' ? statics.from(text, encoding) : undefined;
}

/** @param {number} size */
function allocUnsafe(size) {
  validateNumber(size, 'size', 0, kMaxLength);
  return new Bytes(size);
}

const statics = {
  poolSize: 8192,
  allocUnsafe,
  allocUnsafeSlow: allocUnsafe,

  /** @param {any} value @param {any} [encoding] or an offset @param {any} [length] @returns {any} */
  from(value, encoding, length) {
    if (typeof value === 'string') {
      return new Bytes(native.encode(value, typeof encoding === 'string' && encoding ? encodingNumber(encoding) : 0));
    }
    const buffer = typeof value === 'object' && value !== null ? fromObject(value, encoding, length) : undefined;
    return (
      buffer ?? wrongType('first argument', ['string', 'Buffer', 'ArrayBuffer', 'Array', 'Array-like Object'], value)
    );
  },

  /** @param {any} view @param {number} [offset] @param {number} [length] */
  copyBytesFrom(view, offset = 0, length = view?.length) {
    if (!ArrayBuffer.isView(view) || view instanceof DataView) wrongType('view', 'TypedArray', view);
    validateInteger(offset, 'offset', 0);
    validateInteger(length, 'length', 0);
    return new Bytes(Uint8Array.prototype.slice.call(view, offset, offset + length).buffer);
  },

  of: (/** @type {number[]} */ ...bytes) => new Bytes(bytes),

  /** @param {number} size @param {any} [fill] @param {string} [encoding] */
  alloc(size, fill, encoding) {
    const buffer = allocUnsafe(size);
    return fill === undefined || size === 0 ? buffer : buffer.fill(fill, 0, buffer.length, encoding);
  },

  isBuffer: (/** @type {unknown} */ value) => value instanceof Buffer,

  /** @param {Uint8Array} buf1 @param {Uint8Array} buf2 */
  compare(buf1, buf2) {
    checkBytes(buf1, 'buf1');
    checkBytes(buf2, 'buf2');
    return native.compare(buf1, buf2);
  },

  isEncoding: (/** @type {unknown} */ name) => typeof name === 'string' && findEncoding(name) !== undefined,

  /** @param {Uint8Array[]} list @param {number} [length] */
  concat(list, length) {
    validateArray(list, 'list');
    if (list.length === 0) return new Bytes(0);
    let total = 0;
    for (let i = 0; i < list.length; i++) {
      if (!(list[i] instanceof Uint8Array)) checkBytes(list[i], `list[${i}]`);
      total += list[i].length;
    }
    if (length !== undefined) validateInteger(length, 'length', 0);
    const joined = new Bytes(length ?? total);
    for (let i = 0, at = 0; i < list.length && at < joined.length; at += list[i++].length) {
      joined.set(at + list[i].length > joined.length ? list[i].subarray(0, joined.length - at) : list[i], at);
    }
    return joined;
  },

  /** @param {any} value @param {string} [encoding] */
  byteLength(value, encoding) {
    if (typeof value === 'string') {
      const number = findEncoding(encoding);
      if (ENCODINGS[number ?? 0] === 'hex') return value.length >>> 1;
      return number ? native.encode(value, number).byteLength : native.utf8Length(value);
    }
    if (ArrayBuffer.isView(value) || isArrayBuffer(value)) return value.byteLength;
    return wrongType('string', ['string', 'Buffer', 'ArrayBuffer'], value);
  },
};

/** @param {any} value @param {number} limit @returns {number} a whole number from 0 to limit */
const clamp = (value, limit) => Math.min(Math.max(Math.trunc(value) || 0, 0), limit);

/** @param {any} buffer @param {any} value @param {any} from @param {any} encoding @param {boolean} forward */
function search(buffer, value, from, encoding, forward) {
  if (typeof from === 'string') [from, encoding] = [undefined, from];
  let needle = value;
  if (typeof value === 'number') needle = Uint8Array.of(value);
  else if (typeof value === 'string') needle = statics.from(value, encoding);
  else if (!(value instanceof Uint8Array)) wrongType('value', ['number', 'string', 'Buffer', 'Uint8Array'], value);
  let start = Math.trunc(from);
  if (Number.isNaN(start)) start = forward ? 0 : buffer.length;
  if (start < 0) start += buffer.length;
  if (start < 0 && !forward && needle.length > 0) return -1;
  return native.search(buffer, needle, clamp(start, buffer.length), forward);
}

/** @param {any} buffer @param {number} size */
function swap(buffer, size) {
  if (buffer.length % size !== 0) throw new (errors().ERR_INVALID_BUFFER_SIZE)(`${size * 8}-bits`);
  for (let at = 0; at < buffer.length; at += size) buffer.subarray(at, at + size).reverse();
  return buffer;
}

/** @type {Record<string | symbol, any> & ThisType<any>} */
const methods = {
  /** @param {string} [encoding] @param {number} [start] @param {number} [end] */
  toString(encoding, start, end) {
    const whole = start === undefined && end === undefined;
    const bytes = whole ? this : this.subarray(clamp(start, this.length), clamp(end ?? this.length, this.length));
    return bytes.length === 0 ? '' : native.decode(bytes, encodingNumber(encoding));
  },

  /** @param {string} text @param {any} [offset] @param {any} [length] @param {string} [encoding] */
  write(text, offset = 0, length = undefined, encoding = undefined) {
    if (typeof offset === 'string' && length === undefined) [offset, encoding] = [0, offset];
    if (typeof length === 'string') [length, encoding] = [undefined, length];
    validateInteger(offset, 'offset', 0, this.length);
    if (length !== undefined) validateInteger(length, 'length', 0, this.length);
    validateString(text, 'argument');
    const number = encodingNumber(encoding || undefined);
    const bytes = new Uint8Array(native.encode(text, number));
    let count = Math.min(bytes.length, length ?? Infinity, this.length - offset);
    // Never part of a character.
    if (ENCODINGS[number] === 'utf16le') count -= count % 2;
    while (number === 0 && (bytes[count] & 0xc0) === 0x80) count--;
    this.set(bytes.subarray(0, count), offset);
    return count;
  },

  /** @param {any} value @param {any} [offset] @param {any} [end] @param {string} [encoding] */
  fill(value, offset = 0, end = undefined, encoding = undefined) {
    if (typeof offset === 'string') [offset, encoding] = [0, offset];
    if (typeof end === 'string') [end, encoding] = [undefined, end];
    end ??= this.length;
    validateInteger(offset, 'offset', 0);
    validateInteger(end, 'end', 0, this.length);
    if (value === '' || (typeof value !== 'string' && !ArrayBuffer.isView(value))) {
      return Uint8Array.prototype.fill.call(this, value & 255, offset, end);
    }
    const pattern =
      typeof value === 'string'
        ? statics.from(value, encoding)
        : new Bytes(value.buffer, value.byteOffset, value.byteLength);
    if (pattern.length === 0) wrongValue('value', value);
    if (offset >= end) return this;
    this.set(pattern.subarray(0, end - offset), offset);
    for (let done = pattern.length; done < end - offset; done *= 2) {
      this.copyWithin(offset + done, offset, offset + Math.min(done, end - offset - done));
    }
    return this;
  },

  /** @param {Uint8Array} target */
  copy(target, targetStart = 0, sourceStart = 0, sourceEnd = Infinity) {
    checkBytes(target, 'target');
    if (targetStart < 0) outOfRange('targetStart', '>= 0', targetStart);
    if (sourceStart < 0 || sourceStart > this.length)
      outOfRange('sourceStart', `>= 0 && <= ${this.length}`, sourceStart);
    if (sourceEnd < 0) outOfRange('sourceEnd', '>= 0', sourceEnd);
    const at = clamp(targetStart, target.length);
    const part = this.subarray(sourceStart, sourceEnd).subarray(0, target.length - at);
    target.set(part, at);
    return part.length;
  },

  /** @param {Uint8Array} other */
  equals(other) {
    checkBytes(other, 'otherBuffer');
    return native.compare(this, other) === 0;
  },

  /** @param {Uint8Array} target @param {number} [sourceEnd] */
  compare(target, targetStart = 0, targetEnd = target?.length, sourceStart = 0, sourceEnd = undefined) {
    checkBytes(target, 'target');
    sourceEnd ??= this.length;
    validateInteger(targetStart, 'targetStart', 0);
    validateInteger(targetEnd, 'targetEnd', 0, target.length);
    validateInteger(sourceStart, 'sourceStart', 0);
    validateInteger(sourceEnd, 'sourceEnd', 0, this.length);
    return native.compare(this.subarray(sourceStart, sourceEnd), target.subarray(targetStart, targetEnd));
  },

  /** @param {unknown} value @param {unknown} [from] @param {string} [encoding] */
  indexOf(value, from, encoding) {
    return search(this, value, from, encoding, true);
  },

  /** @param {unknown} value @param {unknown} [from] @param {string} [encoding] */
  lastIndexOf(value, from, encoding) {
    return search(this, value, from, encoding, false);
  },

  /** @param {unknown} value @param {unknown} [from] @param {string} [encoding] */
  includes(value, from, encoding) {
    return search(this, value, from, encoding, true) !== -1;
  },

  /** @param {number} [start] @param {number} [end] */
  slice(start, end) {
    return this.subarray(start, end);
  },

  swap16() {
    return swap(this, 2);
  },

  swap32() {
    return swap(this, 4);
  },

  swap64() {
    return swap(this, 8);
  },

  toJSON() {
    return { type: 'Buffer', data: Array.from(this) };
  },

  [Symbol.for('nodejs.util.inspect.custom')]() {
    const limit = module.exports.INSPECT_MAX_BYTES;
    const shown = this.toString('hex', 0, limit).replace(/..(?!$)/g, '$& ');
    const more = this.length - limit;
    return `<${this.constructor.name} ${shown}${more > 0 ? ` ... ${more} more byte${more > 1 ? 's' : ''}` : ''}>`;
  },
};

for (const encoding of ['utf8', 'latin1', 'ascii', 'ucs2', 'hex', 'base64', 'base64url']) {
  methods[`${encoding}Slice`] = function (/** @type {number} */ start, /** @type {number} */ end) {
    return Buffer.prototype.toString.call(this, encoding, start, end);
  };
  methods[`${encoding}Write`] = function (/** @type {string} */ text, offset = 0, length = undefined) {
    return methods.write.call(this, text, offset, length, encoding);
  };
}

Object.assign(Buffer, statics);
// The methods for numbers are not lazy: packages copy them from the prototype.
Object.assign(Buffer.prototype, require('internal/buffer/numbers'), methods, { toLocaleString: methods.toString });

/** @param {any} input @returns {Uint8Array} */
function bytesOf(input) {
  if (isArrayBuffer(input)) return new Uint8Array(input);
  if (ArrayBuffer.isView(input)) return new Uint8Array(input.buffer, input.byteOffset, input.byteLength);
  return wrongType('input', ['ArrayBuffer', 'Buffer', 'TypedArray'], input);
}

module.exports = {
  Buffer,
  SlowBuffer: function SlowBuffer(/** @type {number} */ size) {
    return allocUnsafe(size);
  },
  isUtf8: (/** @type {unknown} */ input) => native.isUtf8(bytesOf(input)),
  isAscii: (/** @type {unknown} */ input) => bytesOf(input).every((byte) => byte < 0x80),
  kMaxLength,
  kStringMaxLength,
  constants: { MAX_LENGTH: kMaxLength, MAX_STRING_LENGTH: kStringMaxLength },
  INSPECT_MAX_BYTES: 50,
};
lazy(module.exports, ['atob', 'btoa'], () => require('internal/web/encoding'));
lazy(module.exports, ['Blob', 'File'], () => require('internal/web/blob'));
require('internal/refuse').refuseRest(module.exports, 'buffer', ['transcode', 'resolveObjectURL']);
