// Checks of arguments, which throw the errors that Node throws.
'use strict';

/** @param {string} name @param {string | string[]} expected @param {unknown} value @returns {never} */
function wrongType(name, expected, value) {
  throw new (require('internal/errors').codes.ERR_INVALID_ARG_TYPE)(name, expected, value);
}

/** @param {string} name @param {string} range @param {unknown} value @returns {never} */
function outOfRange(name, range, value) {
  throw new (require('internal/errors').codes.ERR_OUT_OF_RANGE)(name, range, value);
}

/** @param {string} name @param {unknown} value @param {string} [reason] @returns {never} */
function wrongValue(name, value, reason) {
  throw new (require('internal/errors').codes.ERR_INVALID_ARG_VALUE)(name, value, reason);
}

/** @param {string} type @returns {(value: unknown, name: string) => void} */
const ofType = (type) => (value, name) => {
  if (typeof value !== type) wrongType(name, type, value);
};

/** @param {any} value @param {string} name @param {number} [min] @param {number} [max] */
function validateNumber(value, name, min, max) {
  if (typeof value !== 'number') wrongType(name, 'number', value);
  if ((min === undefined || value >= min) && (max === undefined || value <= max)) return;
  outOfRange(
    name,
    [min !== undefined && `>= ${min}`, max !== undefined && `<= ${max}`].filter(Boolean).join(' && '),
    value,
  );
}

/** @param {any} value @param {string} name */
function validateInteger(value, name, min = Number.MIN_SAFE_INTEGER, max = Number.MAX_SAFE_INTEGER) {
  if (typeof value === 'number' && !Number.isInteger(value)) outOfRange(name, 'an integer', value);
  validateNumber(value, name, min, max);
}

/** @param {unknown} value @param {string} name */
function validateInt32(value, name, min = -(2 ** 31), max = 2 ** 31 - 1) {
  validateInteger(value, name, min, max);
}

/** @param {unknown} value @param {string} name */
function validateUint32(value, name, positive = false) {
  validateInteger(value, name, positive ? 1 : 0, 2 ** 32 - 1);
}

/** @param {unknown} value @param {string} name */
function validateObject(value, name) {
  if (value === null || typeof value !== 'object' || Array.isArray(value)) wrongType(name, 'Object', value);
}

/** @param {unknown} value @param {string} name */
function validateArray(value, name) {
  if (!Array.isArray(value)) wrongType(name, 'Array', value);
}

/** @param {unknown} value @param {string} name */
function validateBuffer(value, name = 'buffer') {
  if (!ArrayBuffer.isView(value)) wrongType(name, ['Buffer', 'TypedArray', 'DataView'], value);
}

/** Undefined passes. @param {unknown} signal @param {string} name */
function validateAbortSignal(signal, name) {
  if (signal === undefined) return;
  if (signal === null || typeof signal !== 'object' || !('aborted' in signal)) wrongType(name, 'AbortSignal', signal);
}

/** @param {unknown} value @param {string} name @param {unknown[]} allowed */
function validateOneOf(value, name, allowed) {
  if (allowed.includes(value)) return;
  const shown = allowed.map((each) => (typeof each === 'string' ? `'${each}'` : String(each)));
  wrongValue(name, value, `must be one of: ${shown.join(', ')}`);
}

module.exports = {
  outOfRange,
  wrongType,
  wrongValue,
  validateAbortSignal,
  validateArray,
  validateBoolean: ofType('boolean'),
  validateBuffer,
  validateFunction: ofType('function'),
  validateInt32,
  validateInteger,
  validateNumber,
  validateObject,
  validateOneOf,
  validateString: ofType('string'),
  validateUint32,
};
