'use strict';

const { lazy } = require('internal/lazy');
const { addCommonExports, asList, askPool, knownAnswer, readQuery } = require('internal/net/lookup');
const { kResultNames } = require('internal/util/symbols');
const { validateFunction } = require('internal/validators');

/** @param {string} hostname @param {any} options @param {any} [callback] */
function lookup(hostname, options, callback) {
  if (typeof options === 'function') [options, callback] = [undefined, options];
  const { family, all } = readQuery(hostname, options);
  validateFunction(callback, 'callback');
  /** @param {{address: string | null, family: number}} found */
  const results = (found) => (all ? [null, asList(found)] : [null, found.address, found.family]);
  const known = knownAnswer(hostname, family);
  if (known) process.nextTick(callback, ...results(known));
  else askPool(hostname, family, (/** @type {any} */ found) => callback(...results(found)));
  return {};
}

Object.defineProperty(lookup, kResultNames, { value: ['address', 'family'] });

module.exports = { lookup, ADDRCONFIG: 32, ALL: 16, V4MAPPED: 8 };

addCommonExports(module.exports, 'dns');
lazy(module.exports, ['promises'], () => ({ promises: require('dns/promises') }));
