// Status codes and their phrases.
'use strict';

module.exports = { ...require('npm/statuses').message };
