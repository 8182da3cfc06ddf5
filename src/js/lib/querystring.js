'use strict';

/** Broken escapes are left as they are. @param {string} text */
function unescapeBuffer(text, plusIsSpace = false) {
  const { Buffer } = require('buffer');
  const bytes = Buffer.from(plusIsSpace ? text.replaceAll('+', ' ') : text).toString('latin1');
  const byteOf = (/** @type {string} */ escaped) => String.fromCharCode(parseInt(escaped.slice(1), 16));
  return Buffer.from(bytes.replace(/%[0-9a-f]{2}/gi, byteOf), 'latin1');
}

/** @param {string} text @returns {string} */
function unescape(text, plusIsSpace = false) {
  try {
    return decodeURIComponent(text);
  } catch {
    return unescapeBuffer(text, plusIsSpace).toString();
  }
}

/** @param {string} query @param {string} [separator] @param {string} [equals] @param {any} [options] */
function parse(query, separator, equals, options) {
  /** @type {Record<string, string | string[]>} */
  const result = Object.create(null);
  if (typeof query !== 'string') return result;
  const limit = options?.maxKeys ?? 1000;
  const decoder = options?.decodeURIComponent ?? module.exports.unescape;
  /** @param {string} text @returns {string} */
  function decode(text) {
    try {
      return decoder(text.replaceAll('+', '%20'));
    } catch {
      return unescape(text, true);
    }
  }
  for (const pair of query.split(separator || '&', limit > 0 && limit < 2 ** 32 ? limit : undefined)) {
    if (pair === '') continue;
    const [head, ...rest] = pair.split(equals || '=');
    const [key, value] = [decode(head), decode(rest.join(equals || '='))];
    const before = result[key];
    if (Array.isArray(before)) before.push(value);
    else result[key] = before === undefined ? value : [before, value];
  }
  return result;
}

/** @param {any} object @param {string} [separator] @param {string} [equals] @param {any} [options] */
function stringify(object, separator, equals, options) {
  if (typeof object !== 'object' || object === null) return '';
  const encode = options?.encodeURIComponent ?? module.exports.escape;
  const textOf = (/** @type {unknown} */ value) =>
    ['string', 'bigint', 'boolean'].includes(typeof value) || Number.isFinite(value) ? `${value}` : '';
  return Object.keys(object)
    .flatMap((key) => [object[key]].flat().map((value) => `${encode(key)}${equals || '='}${encode(textOf(value))}`))
    .join(separator || '&');
}

module.exports = {
  unescapeBuffer,
  unescape,
  escape: (/** @type {string} */ text) => encodeURIComponent(text),
  stringify,
  encode: stringify,
  parse,
  decode: parse,
};
