// Node's parseArgs throws TypeErrors.
'use strict';

module.exports = { 'internal/errors.js': [[/extends Error/g, 'extends TypeError']] };
