// undici is Node's own fetch. These edits give it our parser in place of its WebAssembly one, and take out what
// would read the clock for no effect that a program can see.
'use strict';

module.exports = {
  'lib/dispatcher/client-h1.js': [
    [/if \(socket.setTypeOfService\)|(?=setTypeOfService\(socket, request\))/, 'if (request.typeOfService) '],
    [
      /function lazyllhttp \(\) \{[^]*?\n\}\n/,
      "const lazyllhttp = () => require('internal/fetch/parser').install(Parser, constants.ERROR, HTTPParserError)\n",
    ],
  ],
  'lib/dispatcher/client-h2.js': "module.exports = () => require('internal/refuse').refuse('fetch over HTTP/2');",
  'lib/util/runtime-features.js': "exports.runtimeFeatures = { has: (feature) => feature === 'crypto' };",
  'lib/web/webidl/index.js': [['MakeTypeAssertion(MessagePort)', 'MakeTypeAssertion(class {})']],
  'lib/web/fetch/util.js': [
    ["const { performance } = require('node:perf_hooks')", ''],
    ['performance.now()', '0'],
    // It knows a closed stream by the words of the error, and the polyfill's are its own.
    ["includes('Controller is already closed')", 'match(/cannot be closed|already been closed/)'],
  ],
  'lib/web/fetch/index.js': [
    ["typeof __UNDICI_IS_NODE__ !== 'undefined'", 'true'],
    ['performance.markResourceTiming', '() => {}'],
    ['unsafeEndTime = Date.now()', 'unsafeEndTime = 0'],
  ],
};
