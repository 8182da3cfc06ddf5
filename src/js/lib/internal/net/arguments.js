// The forms that connect() and listen() accept.
'use strict';

const { codedError } = require('internal/errors');
const { refuse } = require('internal/refuse');

const kNormalized = Symbol('normalizedArgs');

/** @param {unknown} value */
const isPath = (value) => typeof value === 'string' && !(Number(value) >= 0);

/** (options), (path) or (port, host), with a callback last. @param {any[]} args @returns {[any, Function | null]} */
function normalizeArgs(args) {
  const [first, second] = args;
  if (first?.[kNormalized]) return first;
  let options = first;
  if (args.length === 0) options = {};
  else if (isPath(first)) options = { path: first };
  else if (typeof first !== 'object' || first === null) {
    options = typeof second === 'string' ? { port: first, host: second } : { port: first };
  }
  const last = args.at(-1);
  return Object.assign(/** @type {[any, Function | null]} */ ([options, typeof last === 'function' ? last : null]), {
    [kNormalized]: true,
  });
}

/** @param {number | string} port @param {string} name @returns {number} */
function checkedPort(port, name) {
  const number = typeof port === 'string' && port.trim() === '' ? NaN : Number(port);
  if (Number.isInteger(number) && number >= 0 && number <= 0xffff) return number;
  const shown = `type ${typeof port} (${typeof port === 'string' ? `'${port}'` : port})`;
  throw codedError(RangeError, 'ERR_SOCKET_BAD_PORT', `${name} should be >= 0 and < 65536. Received ${shown}.`);
}

/** @param {Record<string, unknown>} options @param {string} call @param {string[]} names */
function refuseOptions(options, call, names) {
  for (const name of names) if ((options[name] ?? false) !== false) refuse(`the option ${name} of ${call}`);
}

module.exports = { checkedPort, normalizeArgs, refuseOptions };
