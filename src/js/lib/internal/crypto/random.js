// crypto's random values. They come from the run's data seed, so they replay, and are no secret.
'use strict';

const { fillAtRandom } = require('binding/crypto');
const { trip } = require('binding/pool');
const check = require('internal/validators');

const LARGEST = 2 ** 31 - 1;
const WIDEST_RANGE = 2 ** 48 - 1;
const MOST_WEB_BYTES = 65536;

/** The part to fill. The offset and the size count elements. @param {any} buffer @param {any} offset @param {any} size */
function partOf(buffer, offset = 0, size = undefined) {
  if (!ArrayBuffer.isView(buffer) && !(buffer instanceof ArrayBuffer))
    check.wrongType('buf', ['ArrayBuffer', 'ArrayBufferView'], buffer);
  const { BYTES_PER_ELEMENT: unit = 1, byteLength, byteOffset = 0 } = buffer;
  check.validateNumber(offset, 'offset', 0, byteLength / unit);
  if (size !== undefined) check.validateNumber(size, 'size', 0, LARGEST);
  const start = Math.trunc(offset * unit);
  const length = size === undefined ? byteLength - start : Math.trunc(size * unit);
  if (start + length > byteLength) check.outOfRange('size + offset', `<= ${byteLength}`, start + length);
  return new Uint8Array(buffer.buffer ?? buffer, byteOffset + start, length);
}

/** @param {any} buffer @param {number} [offset] @param {number} [size] */
function randomFillSync(buffer, offset, size) {
  fillAtRandom(partOf(buffer, offset, size));
  return buffer;
}

/** The bytes are drawn now, so that they do not depend on which job finishes first. @param {string} what @param {any} buffer @param {Uint8Array} part @param {any} callback */
function fillOnPool(what, buffer, part, callback) {
  check.validateFunction(callback, 'callback');
  if (part.length === 0) return void callback(null, buffer);
  const bytes = fillAtRandom(new Uint8Array(part.length));
  const done = () => {
    part.set(bytes);
    callback(null, buffer);
  };
  return void trip(what, done, callback);
}

/** @param {any} buffer @param {any[]} rest */
function randomFill(buffer, ...rest) {
  const callback = rest.pop();
  fillOnPool('crypto.randomFill', buffer, partOf(buffer, rest[0], rest[1]), callback);
}

/** @param {number} size @param {Function} [callback] */
function randomBytes(size, callback) {
  check.validateNumber(size, 'size', 0, LARGEST);
  const buffer = Buffer.alloc(Math.trunc(size));
  return callback === undefined ? fillAtRandom(buffer) : fillOnPool('crypto.randomBytes', buffer, buffer, callback);
}

/** Node draws from a store of 1,024 numbers. A call with a callback refills it on the pool. */
const store = { left: 0, waiting: /** @type {(() => void)[]} */ ([]), size: 1024 };

/** @param {any[]} args */
function randomInt(...args) {
  const hasMin = args[1] !== undefined && typeof args[1] !== 'function';
  const [min, max, callback] = hasMin ? args : [0, ...args];
  if (callback !== undefined) check.validateFunction(callback, 'callback');
  if (!Number.isSafeInteger(min)) check.wrongType('min', 'a safe integer', min);
  if (!Number.isSafeInteger(max)) check.wrongType('max', 'a safe integer', max);
  if (max <= min) check.outOfRange('max', `greater than the value of "min" (${min})`, max);
  if (max - min > WIDEST_RANGE) check.outOfRange(hasMin ? 'max - min' : 'max', `<= ${WIDEST_RANGE}`, max - min);
  if (store.left === 0 && callback) {
    const refilled = () => {
      store.left = store.size;
      for (const retry of store.waiting.splice(0)) retry();
    };
    if (store.waiting.push(() => randomInt(min, max, callback)) === 1) trip('crypto.randomInt', refilled, callback);
    return undefined;
  }
  store.left = (store.left || store.size) - 1;
  const value = min + Number(fillAtRandom(new BigUint64Array(1))[0] % BigInt(max - min));
  return callback ? process.nextTick(callback, undefined, value) : value;
}

function randomUUID() {
  const bytes = fillAtRandom(new Uint8Array(16));
  bytes[6] = (bytes[6] & 0x0f) | 0x40;
  bytes[8] = (bytes[8] & 0x3f) | 0x80;
  const hex = Array.from(bytes, (/** @type {number} */ byte) => byte.toString(16).padStart(2, '0')).join('');
  return hex.replace(/^(.{8})(.{4})(.{4})(.{4})/, '$1-$2-$3-$4-');
}

/** @param {any} array */
function getRandomValues(array) {
  if (!ArrayBuffer.isView(array) || !/(Int|Uint)\d/.test(/** @type {any} */ (array)[Symbol.toStringTag])) {
    throw new DOMException('The data argument must be an integer-type TypedArray', 'TypeMismatchError');
  }
  if (array.byteLength > MOST_WEB_BYTES)
    throw new DOMException('The requested length exceeds 65,536 bytes', 'QuotaExceededError');
  return fillAtRandom(array);
}

module.exports = { getRandomValues, randomBytes, randomFill, randomFillSync, randomInt, randomUUID };
