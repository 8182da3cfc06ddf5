// Node's errors for whatwg-url, and its 300 KB of Unicode tables only for a host that needs them.
'use strict';

module.exports = {
  'lib/url-miscellaneous.js': [
    ['require("tr46")', "require('internal/url/domain')"],
    // Node checks the Punycode of an ASCII host too.
    ['infra.isASCIIString(domain)', 'false'],
  ],
  // A URL's query is always UTF-8, so the tables of legacy encodings stay out.
  'lib/url-state-machine.js': [
    [/^require\("@exodus.*\n.*@exodus.*/m, 'const percent = require("./percent-encoding");'],
    [
      'percentEncodeAfterEncoding(encoding, buffer, percentEncodeSet)',
      `percent.utf8PercentEncodeString(buffer, (c) =>
         percent.isC0ControlPercentEncode(c) || percentEncodeSet.includes(String.fromCharCode(c)))`,
    ],
  ],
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
