'use strict';

module.exports = require('diff/lib/diff/array.js');
