'use strict';

module.exports = require('internal/global_console');
