// The old, flat table of constants. Those of OpenSSL are left out.
'use strict';

const { dlopen, errno, priority, signals } = require('internal/os_constants');

module.exports = { ...dlopen, ...errno, ...priority, ...signals, ...require('fs').constants };
