// TCP between the program's own servers and clients. The parts are in internal/net.
'use strict';

const { normalizeArgs } = require('internal/net/arguments');
const { defaults } = require('internal/net/connect');
const { isIP, isIPv4, isIPv6 } = require('internal/net/ip');
const { Server } = require('internal/net/server');
const { Socket } = require('internal/net/socket');
const { refuseRest } = require('internal/refuse');
const { validateBoolean, validateInt32 } = require('internal/validators');

const SHORTEST_ATTEMPT_MS = 10;

/** @param {any[]} args */
function connect(...args) {
  const normalized = normalizeArgs(args);
  const [options] = normalized;
  const socket = Reflect.construct(Socket, [options]);
  if (options.timeout) socket.setTimeout(options.timeout);
  return socket.connect(normalized);
}

module.exports = {
  _normalizeArgs: normalizeArgs,
  connect,
  createConnection: connect,
  /** @param {unknown} [options] @param {Function} [listener] */
  createServer: (options, listener) => Reflect.construct(Server, [options, listener]),
  isIP,
  isIPv4,
  isIPv6,
  Server,
  Socket,
  Stream: Socket,
  getDefaultAutoSelectFamily: () => defaults.autoSelectFamily,
  /** @param {boolean} value */
  setDefaultAutoSelectFamily(value) {
    validateBoolean(value, 'value');
    defaults.autoSelectFamily = value;
  },
  getDefaultAutoSelectFamilyAttemptTimeout: () => defaults.attemptTimeout,
  /** @param {number} value */
  setDefaultAutoSelectFamilyAttemptTimeout(value) {
    validateInt32(value, 'value', 1);
    defaults.attemptTimeout = Math.max(value, SHORTEST_ATTEMPT_MS);
  },
};

refuseRest(module.exports, 'net', ['_createServerHandle', 'BlockList', 'SocketAddress']);
refuseRest(Socket.prototype, 'socket', ['getTypeOfService', 'setTypeOfService']);
