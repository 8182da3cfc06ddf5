// Node's errors for whatwg-url, and its 300 KB of Unicode tables only for a host that needs them.
'use strict';

module.exports = {
  'lib/url-state-machine.js': [['require("tr46")', "require('internal/url/domain')"]],
  'lib/URL-impl.js': [
    ['new TypeError(`Invalid base URL: ${base}`)', 'invalid(url, base)'],
    ['new TypeError(`Invalid URL: ${url}`)', 'invalid(url, base)'],
    ['new TypeError(`Invalid URL: ${v}`)', 'invalid(v)'],
    [
      '"use strict";',
      `$& const invalid = (input, base) =>
            Object.assign(new (require('internal/errors').codes.ERR_INVALID_URL)(), { input }, base && { base });`,
    ],
  ],
};
