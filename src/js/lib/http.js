// HTTP/1.1, as ordinary code over `net`. The parts are in internal/http.
'use strict';

const { Agent, defaults } = require('internal/http/agent');
const { validateHeaderName, validateHeaderValue } = require('internal/http/fields');
const { IncomingMessage } = require('internal/http/incoming');
const { OutgoingMessage } = require('internal/http/outgoing');
const { METHODS, MAX_HEADER_SIZE } = require('internal/http/parser');
const { ClientRequest } = require('internal/http/request');
const { ServerResponse } = require('internal/http/response');
const { Server, connectionListener } = require('internal/http/server');
const STATUS_CODES = require('internal/http/statuses');
const { refuseRest } = require('internal/refuse');

/** @param {any[]} args @returns {any} */
const request = (...args) => Reflect.construct(ClientRequest, args);

module.exports = {
  _connectionListener: connectionListener,
  METHODS: [...METHODS],
  STATUS_CODES,
  Agent,
  ClientRequest,
  IncomingMessage,
  OutgoingMessage,
  Server,
  ServerResponse,
  /** @param {any[]} args */
  createServer(...args) {
    return Reflect.construct(Server, args);
  },
  validateHeaderName,
  validateHeaderValue,
  /** @param {any[]} args */
  get(...args) {
    return request(...args).end();
  },
  request,
  /** Parsers are not pooled here, so there is nothing to limit. */
  setMaxIdleHTTPParsers() {},
  maxHeaderSize: MAX_HEADER_SIZE,
  get globalAgent() {
    return defaults.agent;
  },
  set globalAgent(agent) {
    defaults.agent = agent;
  },
};

refuseRest(module.exports, 'http', ['setGlobalProxyFromEnv', 'WebSocket', 'CloseEvent', 'MessageEvent']);
