// Node's names for encodings, and the numbers by which binding/buffer knows them.
'use strict';

const ENCODINGS = ['utf8', 'latin1', 'ascii', 'utf16le', 'hex', 'base64', 'base64url'];

/** @type {Map<string, number>} */
const NUMBERS = new Map(ENCODINGS.map((name, number) => [name, number]));
NUMBERS.set('utf-8', 0).set('binary', 1).set('utf-16le', 3).set('ucs2', 3).set('ucs-2', 3);

/** @param {unknown} name @returns {number | undefined} */
function findEncoding(name) {
  if (name === undefined || name === 'utf8') return 0;
  return NUMBERS.get(/** @type {string} */ (name)) ?? NUMBERS.get(`${name}`.toLowerCase());
}

/** @param {unknown} name @returns {number} */
function encodingNumber(name) {
  const number = findEncoding(name);
  if (number === undefined) throw new (require('internal/errors').codes.ERR_UNKNOWN_ENCODING)(name);
  return number;
}

module.exports = { ENCODINGS, encodingNumber, findEncoding };
