// Header fields: which are legal, and how repeated ones are folded into an object.
'use strict';

const { codes } = require('internal/errors');
const errors = require('internal/http/errors');

const TOKEN = /^[\w!#$%&'*+.^`|~-]+$/;
const ILLEGAL_TEXT = /[^\t -~\x80-\xff]/;

/** Of these a message keeps the first, and drops any repeat. */
const SINGLE = new Set([
  'age',
  'authorization',
  'content-length',
  'content-type',
  'etag',
  'expires',
  'from',
  'host',
  'if-modified-since',
  'if-unmodified-since',
  'last-modified',
  'location',
  'max-forwards',
  'proxy-authorization',
  'referer',
  'retry-after',
  'server',
  'user-agent',
]);

/** @param {string} text */
const isToken = (text) => TOKEN.test(text);
/** @param {any} text */
const isLegalText = (text) => !ILLEGAL_TEXT.test(text);

/** @param {unknown} name @param {string} [label] */
function validateHeaderName(name, label) {
  if (typeof name !== 'string' || !TOKEN.test(name)) throw errors.badToken(label || 'Header name', name);
}

/** @param {string} name @param {any} value */
function validateHeaderValue(name, value) {
  if (value === undefined) throw errors.missingValue(name);
  if (ILLEGAL_TEXT.test(value)) throw errors.badCharacter('header content', name);
}

/**
 * @param {Record<string, any>} folded
 * @param {string} name
 * @param {string} value
 * @param {boolean} joinsAll whether even the SINGLE fields are joined
 */
function foldField(folded, name, value, joinsAll) {
  const key = name.toLowerCase();
  const earlier = folded[key];
  if (key === 'set-cookie') folded[key] = earlier ? [...earlier, value] : [value];
  else if (typeof earlier !== 'string') folded[key] = value;
  else if (joinsAll || !SINGLE.has(key)) folded[key] = earlier + (key === 'cookie' ? '; ' : ', ') + value;
}

/**
 * Every value of each name.
 * @param {string[]} raw names and values in turn
 */
function groupFields(raw) {
  /** @type {Record<string, string[]>} */
  const groups = Object.create(null);
  for (let i = 0; i < raw.length; i += 2) (groups[raw[i].toLowerCase()] ??= []).push(raw[i + 1]);
  return groups;
}

/**
 * Names and values from an object, a list of pairs, or a flat list.
 * @param {any} fields
 * @returns {[string, any][]}
 */
function pairsOf(fields) {
  if (!Array.isArray(fields)) return Object.entries(fields);
  if (Array.isArray(fields[0])) return fields;
  if (fields.length % 2) throw new codes.ERR_INVALID_ARG_VALUE('headers', fields);
  return Array.from({ length: fields.length / 2 }, (_, i) => [fields[2 * i], fields[2 * i + 1]]);
}

module.exports = { isToken, isLegalText, validateHeaderName, validateHeaderValue, foldField, groupFields, pairsOf };
