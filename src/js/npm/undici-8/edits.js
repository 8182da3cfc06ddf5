// The edits of the older release, and one for a function that this one no longer tests for.
'use strict';

const shared = require('../undici/edits.js');

const WEBIDL = 'lib/web/webidl/index.js';

module.exports = {
  ...shared,
  [WEBIDL]: [...shared[WEBIDL], ["require('node:worker_threads')", '{ markAsUncloneable() {} }']],
};
