// http.Server.
'use strict';

const net = require('net');
const { setInterval, clearInterval } = require('timers');
const { codes } = require('internal/errors');
const { validateInteger } = require('internal/validators');
const { subclass } = require('internal/net/classic');
const { wallTime } = require('binding/http');
const { Connection } = require('internal/http/connection');
const { IncomingMessage } = require('internal/http/incoming');
const { ServerResponse } = require('internal/http/response');
const versions = require('internal/http/versions');

/**
 * @typedef {object} Internals
 * @property {Set<Connection>} connections
 * @property {any} IncomingMessage
 * @property {any} ServerResponse
 * @property {(req: any) => unknown} shouldUpgrade
 * @property {unknown} uniqueHeaders
 * @property {any} [watch] the interval that looks for slow requests
 */

const kInternals = Symbol('http server');

/** @this {any} */
function hasUpgradeListener() {
  return this.listenerCount('upgrade') > 0;
}

/** Made on demand, as a plain net.Server may borrow the connection listener. @param {any} server @param {any} options @returns {Internals} */
function internalsOf(server, options = {}) {
  return (server[kInternals] ??= {
    connections: new Set(),
    IncomingMessage: options.IncomingMessage ?? IncomingMessage,
    ServerResponse: options.ServerResponse ?? ServerResponse,
    shouldUpgrade: options.shouldUpgradeCallback ?? hasUpgradeListener,
    uniqueHeaders: options.uniqueHeaders,
  });
}

/** @param {any} options @param {string} name @param {number} fallback */
function duration(options, name, fallback) {
  const { [name]: ms = fallback } = options;
  validateInteger(ms, name, 0);
  return ms;
}

/** @param {any} server @param {any} options */
function configure(server, options) {
  server.maxHeaderSize = options.maxHeaderSize;
  server.insecureHTTPParser = options.insecureHTTPParser;
  server.requestTimeout = duration(options, 'requestTimeout', 300000);
  server.headersTimeout = duration(options, 'headersTimeout', Math.min(60000, server.requestTimeout));
  if (server.requestTimeout && server.headersTimeout > server.requestTimeout) {
    throw new codes.ERR_OUT_OF_RANGE('headersTimeout', '<= requestTimeout', server.headersTimeout);
  }
  server.keepAliveTimeout = duration(options, 'keepAliveTimeout', 5000);
  if (versions.keepAliveGraceMs)
    server.keepAliveTimeoutBuffer = duration(options, 'keepAliveTimeoutBuffer', versions.keepAliveGraceMs);
  server.connectionsCheckingInterval = duration(options, 'connectionsCheckingInterval', 30000);
  if (versions.requiresHost) server.requireHostHeader = options.requireHostHeader ?? true;
  server.joinDuplicateHeaders = options.joinDuplicateHeaders;
  server.rejectNonStandardBodyWrites = options.rejectNonStandardBodyWrites ?? false;
}

/** @this {any} @param {any} [options] @param {any} [onRequest] @returns {any} */
function Server(options, onRequest) {
  if (!(this instanceof Server)) return Reflect.construct(Server, [options, onRequest]);
  if (typeof options === 'function') [options, onRequest] = [{}, options];
  options ??= {};
  if (typeof options !== 'object') throw new codes.ERR_INVALID_ARG_TYPE('options', 'object', options);
  versions.requireSimulated();
  const server = /** @type {any} */ (this);
  configure(server, options);
  const { noDelay = true, keepAlive, keepAliveInitialDelay, highWaterMark } = options;
  net.Server.call(server, { allowHalfOpen: true, noDelay, keepAlive, keepAliveInitialDelay, highWaterMark });
  Object.assign(server, { httpAllowHalfOpen: false, timeout: 0, maxHeadersCount: null, maxRequestsPerSocket: 0 });
  internalsOf(server, options);
  if (onRequest) server.on('request', onRequest);
  server.on('connection', connectionListener);
  if (versions.watchesOnceListening) server.on('listening', watchForSlowRequests);
  else watchForSlowRequests.call(server);
}

/** @this {any} @param {any} socket */
function connectionListener(socket) {
  new Connection(this, socket, internalsOf(this)).open();
}

/** @this {any} */
function watchForSlowRequests() {
  const internals = internalsOf(this);
  clearInterval(internals.watch);
  internals.watch = setInterval(() => {
    const now = wallTime();
    for (const connection of [...internals.connections]) connection.enforceDeadlines(now);
  }, this.connectionsCheckingInterval).unref();
}

subclass(Server, net.Server, {
  /** @param {(error?: Error) => void} [callback] */
  close(callback) {
    if (versions.keepsAliveByDefault) this.closeIdleConnections();
    clearInterval(internalsOf(this).watch);
    net.Server.prototype.close.call(this, callback);
    return this;
  },

  closeAllConnections() {
    for (const connection of internalsOf(this).connections) connection.socket.destroy();
  },

  closeIdleConnections() {
    for (const connection of internalsOf(this).connections) if (connection.isIdle()) connection.socket.destroy();
  },

  /** @param {number} ms @param {() => void} [listener] */
  setTimeout(ms, listener) {
    this.timeout = ms;
    return listener ? this.on('timeout', listener) : this;
  },

  /** With captureRejections, a handler that rejects is answered for. @param {any} error @param {string} event @param {any[]} args */
  [Symbol.for('nodejs.rejection')](error, event, ...args) {
    const res = args[1];
    if (event === 'connection') args[0].destroy(error);
    else if (event !== 'request') this.emit('error', error);
    else if (res.headersSent || res.writableEnded) res.destroy();
    else {
      for (const name of res.getHeaderNames()) res.removeHeader(name);
      res.statusCode = 500;
      res.end('Internal Server Error');
    }
  },
});

module.exports = { Server, connectionListener };
