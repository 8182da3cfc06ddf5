// URL and URLSearchParams, from whatwg-url, printed as Node prints them.
'use strict';

const { URL, URLSearchParams } = require('npm/whatwg-url');
const { defineInterface } = require('internal/web/interface');

defineInterface(
  URL,
  'href origin protocol username password host hostname port pathname search searchParams hash'.split(' '),
);

Object.defineProperty(URLSearchParams.prototype, Symbol.for('nodejs.util.inspect.custom'), {
  configurable: true,
  /** @this {Iterable<string[]>} @param {number} depth @param {{breakLength: number}} options @param {Function} inspect */
  value(depth, options, inspect) {
    if (depth < 0) return '[Object]';
    const pairs = [...this].map((pair) => pair.map((text) => inspect(text, options)).join(' => '));
    if (pairs.length === 0) return 'URLSearchParams {}';
    const line = pairs.join(', ');
    return line.length > options.breakLength
      ? `URLSearchParams {\n  ${pairs.join(',\n  ')} }`
      : `URLSearchParams { ${line} }`;
  },
});

module.exports = { URL, URLSearchParams };
