// What crypto takes as bytes.
'use strict';

const check = require('internal/validators');

/** A copy. @param {any} data @param {string} name @param {any} [encoding] @returns {Buffer} */
function toBytes(data, name, encoding) {
  if (typeof data === 'string') return Buffer.from(data, Buffer.isEncoding(encoding) ? encoding : 'utf8');
  if (ArrayBuffer.isView(data)) return Buffer.from(new Uint8Array(data.buffer, data.byteOffset, data.byteLength));
  if (name === 'data') check.wrongType(name, ['string', 'Buffer', 'TypedArray', 'DataView'], data);
  if (data?.[Symbol.toStringTag] === 'KeyObject') return data.export();
  if (!(data instanceof ArrayBuffer))
    check.wrongType(name, ['string', 'ArrayBuffer', 'Buffer', 'TypedArray', 'DataView'], data);
  return Buffer.from(data.slice(0));
}

module.exports = { toBytes };
