// Buffer's readInt16BE, writeDoubleLE and their like.
'use strict';

const { outOfRange, validateNumber } = require('internal/validators');

/** @param {Uint8Array} buffer @param {number} offset @param {number} size */
function viewAt(buffer, offset, size) {
  if (buffer[offset] === undefined || buffer[offset + size - 1] === undefined || typeof offset !== 'number') {
    validateNumber(offset, 'offset');
    if (Math.floor(offset) !== offset) outOfRange('offset', 'an integer', offset);
    if (buffer.length < size) throw new (require('internal/errors').codes.ERR_BUFFER_OUT_OF_BOUNDS)();
    outOfRange('offset', `>= 0 and <= ${buffer.length - size}`, offset);
  }
  return /** @type {any} */ (new DataView(buffer.buffer, buffer.byteOffset + offset, size));
}

/** @param {number | bigint} value @param {number} size @param {boolean} signed */
function checkFits(value, size, signed) {
  const bits = size * 8 - (signed ? 1 : 0);
  const limit = 2 ** bits;
  if (!(value < (signed ? -limit : 0) || (size === 8 ? value >= limit : value > limit - 1))) return;
  if (size <= 4) outOfRange('value', `>= ${signed ? -limit : 0} and <= ${limit - 1}`, value);
  const n = size === 8 ? 'n' : '';
  const power = `2${n} ** ${bits}${n}`;
  outOfRange('value', `>= ${signed ? `-(${power})` : `0${n}`} and < ${power}`, value);
}

/** @param {number} size */
function checkSize(size) {
  validateNumber(size, 'byteLength');
  if (!Number.isInteger(size)) outOfRange('byteLength', 'an integer', size);
  if (size < 1 || size > 6) outOfRange('byteLength', '>= 1 and <= 6', size);
}

/** @type {Record<string, Function>} */
const methods = {};

/** @param {string} name @param {Function} read @param {Function} write */
function define(name, read, write) {
  for (const spelling of [name, name.replace('UInt', 'Uint')]) {
    methods[`read${spelling}`] = read;
    methods[`write${spelling}`] = write;
  }
}

/** @param {string} name @param {string} type as DataView calls it @param {number} size @param {boolean} little */
function defineFixed(name, type, size, little) {
  const [get, set] = [`get${type}`, `set${type}`];
  const integer = !type.startsWith('Float');
  const signed = !type.includes('Uint');
  define(
    name,
    /** @this {Uint8Array} */
    function (offset = 0) {
      return viewAt(this, offset, size)[get](0, little);
    },
    /** @this {Uint8Array} @param {any} value */
    function (value, offset = 0) {
      if (integer) checkFits(size === 8 ? value : +value, size, signed);
      viewAt(this, offset, size)[set](0, value, little);
      return offset + size;
    },
  );
}

/** @param {string} name @param {boolean} signed @param {boolean} little */
function defineVariable(name, signed, little) {
  define(
    name,
    /** @this {Uint8Array} @param {number} offset @param {number} size */
    function (offset, size) {
      checkSize(size);
      viewAt(this, offset, size);
      let value = 0;
      for (let i = 0; i < size; i++) value = value * 256 + this[offset + (little ? size - 1 - i : i)];
      return signed && value >= 256 ** size / 2 ? value - 256 ** size : value;
    },
    /** @this {Uint8Array} @param {number} value @param {number} offset @param {number} size */
    function (value, offset, size) {
      checkSize(size);
      checkFits(+value, size, signed);
      viewAt(this, offset, size);
      for (let i = 0; i < size; i++) this[offset + (little ? i : size - 1 - i)] = Math.floor(value / 256 ** i);
      return offset + size;
    },
  );
}

defineFixed('Int8', 'Int8', 1, false);
defineFixed('UInt8', 'Uint8', 1, false);
for (const order of ['LE', 'BE']) {
  const little = order === 'LE';
  for (const [name, size] of Object.entries({ Int16: 2, UInt16: 2, Int32: 4, UInt32: 4, BigInt64: 8, BigUInt64: 8 })) {
    defineFixed(name + order, name.replace('UInt', 'Uint'), size, little);
  }
  defineFixed(`Float${order}`, 'Float32', 4, little);
  defineFixed(`Double${order}`, 'Float64', 8, little);
  defineVariable(`Int${order}`, true, little);
  defineVariable(`UInt${order}`, false, little);
}

module.exports = methods;
