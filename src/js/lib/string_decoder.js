// Turns chunks of bytes to text, and holds back a character until all of it has come.
'use strict';

const { Buffer } = require('buffer');
const { ENCODINGS, encodingNumber } = require('internal/buffer/encodings');
const { wrongType } = require('internal/validators');

const kHeld = Symbol('held');

/** How many of the last bytes must wait for more. @param {Uint8Array} bytes @param {string} encoding */
function unfinished(bytes, encoding) {
  const { length } = bytes;
  if (encoding === 'base64' || encoding === 'base64url') return length % 3;
  if (encoding === 'utf16le') {
    const odd = length % 2;
    return (bytes[length - odd - 1] & 0xfc) === 0xd8 ? odd + 2 : odd;
  }
  for (let count = 1; encoding === 'utf8' && count <= Math.min(3, length); count++) {
    const byte = bytes[length - count];
    if ((byte & 0xc0) === 0x80) continue;
    const size = Math.clz32(~(byte << 24));
    return size > count && size <= 4 ? count : 0;
  }
  return 0;
}

/** @this {any} @param {string} [encoding] */
function StringDecoder(encoding) {
  this.encoding = ENCODINGS[encodingNumber(encoding || undefined)];
  this[kHeld] = null;
}

/** @param {any} chunk @returns {string} */
StringDecoder.prototype.write = function write(chunk) {
  if (typeof chunk === 'string') return chunk;
  if (!ArrayBuffer.isView(chunk)) wrongType('buf', ['Buffer', 'TypedArray', 'DataView'], chunk);
  /** @type {any} */
  const self = this;
  let bytes = Buffer.isBuffer(chunk) ? chunk : Buffer.from(chunk.buffer, chunk.byteOffset, chunk.byteLength);
  if (self[kHeld]) bytes = Buffer.concat([self[kHeld], bytes]);
  const whole = bytes.length - unfinished(bytes, self.encoding);
  self[kHeld] = whole < bytes.length ? Buffer.from(bytes.subarray(whole)) : null;
  return bytes.toString(self.encoding, 0, whole);
};

/** @param {any} [chunk] @returns {string} */
StringDecoder.prototype.end = function end(chunk) {
  /** @type {any} */
  const self = this;
  const text = (chunk === undefined ? '' : self.write(chunk)) + (self[kHeld]?.toString(self.encoding) ?? '');
  self[kHeld] = null;
  return text;
};

module.exports = { StringDecoder };
