// Status codes and their phrases. Node keeps two older phrases, and lacks the newest code.
'use strict';

module.exports = { ...require('npm/statuses').message, 413: 'Payload Too Large', 422: 'Unprocessable Entity' };
delete module.exports[104];
