// TLS is not simulated. Packages make or subclass an https.Agent as they load, so only connecting is refused.
'use strict';

const http = require('internal/http/agent');
const { subclass } = require('internal/net/classic');
const { refuseRest, refusingToConnect } = require('internal/refuse');

/** @this {any} @param {any} [options] @returns {any} */
function Agent(options) {
  if (!(this instanceof Agent)) return Reflect.construct(Agent, [options]);
  http.Agent.call(this, { defaultPort: 443, protocol: 'https:', ...options });
}

subclass(Agent, http.Agent, { createConnection: refusingToConnect('https.Agent.createConnection') });

module.exports = {
  Agent,
  globalAgent: Reflect.construct(Agent, [http.GLOBAL_OPTIONS]),
  get: refusingToConnect('https.get'),
  request: refusingToConnect('https.request'),
};
refuseRest(module.exports, 'https', ['Server', 'createServer']);
