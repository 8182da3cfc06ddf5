// The legacy URL parser, on Node's querystring in place of qs.
'use strict';

module.exports = {
  'url.js': [
    ["require('punycode/')", "require('internal/url/domain')"],
    ["require('qs')", "require('querystring')"],
    ['punycode.toASCII(this.hostname)', "($& ?? '')"],
    [/querystring\.stringify\(this\.query, \{[^}]*\}\)/, 'querystring.stringify(this.query)'],
    ['this.query = {};', 'this.query = Object.create(null);'],
  ],
};
