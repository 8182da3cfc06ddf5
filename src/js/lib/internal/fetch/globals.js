// fetch and its classes. They are undici's, as in Node.
'use strict';

const undici = require('internal/profile').major >= 26 ? require('npm/undici-8') : require('npm/undici');
const { requireSimulated } = require('internal/http/versions');

/** @param {unknown} input @param {unknown} [init] */
function fetch(input, init = undefined) {
  requireSimulated();
  // Node's takes this one promise job too, to add to an error's stack.
  return undici.fetch(input, init).then();
}

module.exports = { ...undici, fetch };
