'use strict';

const { addCommonExports, asList, askPool, knownAnswer, readQuery } = require('internal/net/lookup');

/** @param {string} hostname @param {unknown} [options] */
function lookup(hostname, options) {
  const { family, all } = readQuery(hostname, options);
  return new Promise((resolve) => {
    const settle = (/** @type {any} */ found) => resolve(all ? asList(found) : found);
    const known = knownAnswer(hostname, family);
    if (known) settle(known);
    else askPool(hostname, family, settle);
  });
}

module.exports = { lookup };

addCommonExports(module.exports, 'dns.promises');
