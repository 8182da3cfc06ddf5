// A script's standard streams are pipes, never a terminal.
'use strict';

module.exports = { isatty: () => false };
require('internal/refuse').refuseRest(module.exports, 'tty', ['ReadStream', 'WriteStream']);
