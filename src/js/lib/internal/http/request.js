// ClientRequest: from options to a head, and then to a socket.
'use strict';

const { Buffer } = require('buffer');
const { addAbortSignal } = require('stream');
const { codes } = require('internal/errors');
const { defaults } = require('internal/http/agent');
const { subclass } = require('internal/net/classic');
const errors = require('internal/http/errors');
const { beginExchange, forwardTimeout, kContext, kError } = require('internal/http/exchange');
const { isToken } = require('internal/http/fields');
const { setUniqueHeaders } = require('internal/http/head');
const { OutgoingMessage, markDestroyed } = require('internal/http/outgoing');
const versions = require('internal/http/versions');

/** Without a stated length, these are taken to have no body. */
const BODILESS_METHODS = ['GET', 'HEAD', 'DELETE', 'OPTIONS', 'TRACE', 'CONNECT'];

/** @param {any[]} args a URL, options and a callback, each optional @returns {[any, any]} */
function readArguments(args) {
  const [first] = args;
  const isUrl =
    typeof first === 'string' ||
    Boolean(first?.href && first.protocol && first.auth === undefined && first.path === undefined);
  const fromUrl = isUrl && require('url').urlToHttpOptions(typeof first === 'string' ? new URL(first) : first);
  const [options, callback] = isUrl ? args.slice(1) : args;
  return typeof options === 'function' ? [{ ...fromUrl }, options] : [{ ...fromUrl, ...options }, callback];
}

/** @param {any} options */
function chooseAgent({ agent, createConnection, _defaultAgent }) {
  const usual = _defaultAgent ?? defaults.agent;
  if (agent === false) return new usual.constructor();
  if (agent === undefined || agent === null) return typeof createConnection === 'function' ? undefined : usual;
  if (typeof agent.addRequest === 'function') return agent;
  throw new codes.ERR_INVALID_ARG_TYPE('options.agent', ['Agent-like Object', 'undefined', 'false'], agent);
}

/** @param {any} options @param {string} name */
function hostOption(options, name) {
  const host = options[name];
  if (typeof (host ?? '') !== 'string')
    throw new codes.ERR_INVALID_ARG_TYPE(`options.${name}`, ['string', 'undefined', 'null'], host);
  return host;
}

/** @param {any} method */
function readMethod(method) {
  if (typeof (method ?? '') !== 'string') throw new codes.ERR_INVALID_ARG_TYPE('options.method', 'string', method);
  if (method && !isToken(method)) throw errors.badToken('Method', method);
  return method ? method.toUpperCase() : 'GET';
}

/** @param {any} ms @param {string} name */
function readTimeout(ms, name) {
  if (typeof ms !== 'number') throw new codes.ERR_INVALID_ARG_TYPE(name, 'number', ms);
  if (!(ms >= 0 && ms < Infinity)) throw new codes.ERR_OUT_OF_RANGE(name, 'a non-negative finite number', ms);
  return ms;
}

/** @param {any} req */
const requestLine = (req) => `${req.method} ${req.path} HTTP/1.1\r\n`;

/** @param {any} req @param {any} options @param {number} defaultPort */
function setFirstHeaders(req, { headers, host, port, auth, setHost, setDefaultHeaders = true }, defaultPort) {
  if (Array.isArray(headers)) return req._storeHeader(requestLine(req), headers);
  for (const [name, value] of Object.entries(headers ?? {})) req.setHeader(name, value);
  if ((setHost ?? setDefaultHeaders) && !req.getHeader('host')) {
    const name = /^[^[].*:.*:|^::/.test(host) ? `[${host}]` : host;
    req.setHeader('Host', Number(port) === defaultPort ? name : `${name}:${port}`);
  }
  if (!setDefaultHeaders) req._removedConnection = req._removedContLen = req._removedTE = true;
  if (auth && !req.getHeader('authorization'))
    req.setHeader('Authorization', `Basic ${Buffer.from(auth).toString('base64')}`);
  if (req.getHeader('expect')) req._implicitHeader();
}

/** @param {any} req @param {any} options */
function connectWithoutAgent(req, options) {
  let answered = false;
  const answer = (/** @type {any} */ error, /** @type {any} */ socket) => {
    if (answered) return;
    answered = true;
    if (error) process.nextTick(() => req.emit('error', error));
    else req.onSocket(socket);
  };
  try {
    const socket = options.createConnection({ ...options, path: options.socketPath }, answer);
    if (socket) answer(null, socket);
  } catch (error) {
    answer(error, null);
  }
}

/** @this {any} @param {any[]} args */
function ClientRequest(...args) {
  versions.requireSimulated();
  OutgoingMessage.call(this);
  this[kContext] = require('binding/context').current();
  const [{ signal, ...options }, callback] = readArguments(args);
  const agent = (this.agent = chooseAgent(options));
  const usualProtocol = (options._defaultAgent ?? defaults.agent).protocol;
  const protocol = options.protocol || usualProtocol;
  if (options.path && /[^!-\xff]/.test(options.path)) throw errors.badPath();
  if (protocol !== (agent?.protocol || usualProtocol))
    throw errors.badProtocol(protocol, agent?.protocol || usualProtocol);

  const defaultPort = options.defaultPort || agent?.defaultPort;
  options.port ||= defaultPort || 80;
  options.host = hostOption(options, 'hostname') || hostOption(options, 'host') || 'localhost';
  if (options.timeout !== undefined) this.timeout = readTimeout(options.timeout, 'timeout');
  for (const name of ['socketPath', 'maxHeaderSize', 'insecureHTTPParser', 'joinDuplicateHeaders'])
    this[name] = options[name];
  this.method = readMethod(options.method);
  this.path = options.path || '/';
  this.host = options.host;
  this.protocol = protocol;
  this.res = this.timeoutCb = this.parser = this.maxHeadersCount = null;
  this.aborted = this.upgradeOrConnect = this.reusedSocket = false;
  this.useChunkedEncodingByDefault = !BODILESS_METHODS.includes(this.method);
  // An agent with a limit hands sockets from one request to the next, even if it keeps no idle ones.
  this.shouldKeepAlive = Boolean(agent && (agent.keepAlive || Number.isFinite(agent.maxSockets)));
  this._last = !this.shouldKeepAlive;
  if (signal) addAbortSignal(signal, this);
  if (callback) this.once('response', callback);
  setFirstHeaders(this, options, defaultPort);
  setUniqueHeaders(this, options.uniqueHeaders);

  if (agent) agent.addRequest(this, options);
  else connectWithoutAgent(this, options);
}

subclass(ClientRequest, OutgoingMessage, {
  _implicitHeader() {
    if (this._header) throw errors.headersSent('render');
    this._storeHeader(requestLine(this));
  },

  /** How an agent answers. @param {any} socket @param {any} [error] */
  onSocket(socket, error) {
    process.nextTick(beginExchange, this, socket, error);
  },

  abort() {
    if (!this.aborted) process.nextTick(() => this.emit('abort'));
    this.aborted = true;
    this.destroy();
  },

  /** @param {any} [error] */
  destroy(error) {
    if (!markDestroyed(this, error)) return this;
    this.res?._dump();
    if (this.socket) this.socket.destroy(error);
    else this[kError] = error;
    return this;
  },

  /** @param {number} ms @param {() => void} [listener] */
  setTimeout(ms, listener) {
    if (this.res?.readableEnded) return this;
    forwardTimeout(this);
    readTimeout(ms, 'msecs');
    if (listener) this.once('timeout', listener);
    this._deferToConnect('setTimeout', [ms]);
    return this;
  },

  /** @param {() => void} [listener] */
  clearTimeout(listener) {
    this.setTimeout(0, listener);
  },
  /** @param {boolean} [noDelay] */
  setNoDelay(noDelay) {
    this._deferToConnect('setNoDelay', [noDelay]);
  },
  /** @param {boolean} [enable] @param {number} [delay] */
  setSocketKeepAlive(enable, delay) {
    this._deferToConnect('setKeepAlive', [enable, delay]);
  },

  /** Calls a method of the socket, once there is one and it has connected. @param {string} method @param {any[]} args */
  _deferToConnect(method, args) {
    const call = () => this.socket[method](...args);
    const whenConnected = () => (this.socket.connecting ? this.socket.once('connect', call) : call());
    if (this.socket) whenConnected();
    else this.once('socket', whenConnected);
  },
});

module.exports = { ClientRequest };
