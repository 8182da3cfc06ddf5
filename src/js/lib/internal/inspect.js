// util.inspect and util.format.
'use strict';

const {
  inspect,
  format,
  formatWithOptions,
  getStringWidth,
  stripVTControlCharacters,
} = require('npm/node-inspect-extracted');

module.exports = { format, formatWithOptions, getStringWidth, inspect, stripVTControlCharacters };
