// net.Server.
'use strict';

const EventEmitter = require('events');
const { codedError, socketError } = require('internal/errors');
const { checkedPort, normalizeArgs, refuseOptions } = require('internal/net/arguments');
const { subclass } = require('internal/net/classic');
const { TCP } = require('internal/net/handle');
const { Socket } = require('internal/net/socket');
const versions = require('internal/net/versions');
const { refuse } = require('internal/refuse');
const { validateAbortSignal, validateNumber, wrongType, wrongValue } = require('internal/validators');

const DEFAULT_BACKLOG = 511;

/** @typedef {{handle: InstanceType<typeof TCP>, port: number, backlog: number, ipv6Only: boolean}} Binding */

/** @param {any} server @param {any} handle */
function drop(server, handle) {
  const [local, remote] = [handle.address(false), handle.address(true)];
  server.emit('drop', {
    __proto__: null,
    localAddress: local.address,
    localPort: local.port,
    localFamily: local.family,
    remoteAddress: remote.address,
    remotePort: remote.port,
    remoteFamily: remote.family,
  });
  handle.close();
}

/** @param {any} server @param {any} handle */
function welcome(server, handle) {
  if (server._connections >= (server.maxConnections ?? Infinity)) return drop(server, handle);
  const socket = Reflect.construct(Socket, [
    {
      handle,
      allowHalfOpen: server.allowHalfOpen,
      pauseOnCreate: server.pauseOnConnect,
      readableHighWaterMark: server.highWaterMark,
      writableHighWaterMark: server.highWaterMark,
    },
  ]);
  if (server.noDelay) socket.setNoDelay(true);
  server._connections++;
  socket.server = socket._server = server;
  server.emit('connection', socket);
}

/** @param {number} errno @param {string} address @param {number} port */
function listenError(errno, address, port) {
  const { code, text } = require('internal/errno').lookUp(errno);
  const error = new Error(`listen ${code}: ${text} ${address}:${port}`);
  return Object.assign(error, { code }, socketError(errno, 'listen', address, port));
}

/** @param {any} server @param {string} address @param {Binding} binding */
function bind(server, address, { handle, port, backlog, ipv6Only }) {
  if (!server._handle) {
    const errno = handle.listen(address, port, ipv6Only, backlog);
    if (errno) {
      handle.close();
      const error = listenError(errno, address, port);
      return process.nextTick(() => server.emit('error', error));
    }
    handle.on.onconnection = () => welcome(server, handle.accept());
    server._handle = handle;
  }
  server._connectionKey = `${address.includes(':') ? 6 : 4}:${address}:${port}`;
  if (server._unref) server.unref();
  process.nextTick(function emitListening() {
    if (server._handle) server.emit('listening');
  });
}

/** @param {any} server @param {string} host @param {Binding} binding */
function bindByName(server, host, binding) {
  const attempt = server._listeningId;
  require('dns').lookup(host, (/** @type {Error | null} */ error, /** @type {string} */ address) => {
    if (versions.cancelsListen && attempt !== server._listeningId) return;
    if (error) server.emit('error', error);
    else bind(server, address, binding);
  });
}

/** @param {any} server @param {AbortSignal} signal */
function closeOnAbort(server, signal) {
  validateAbortSignal(signal, 'options.signal');
  const close = () => server.close();
  if (signal.aborted) return process.nextTick(close);
  signal.addEventListener('abort', close);
  server.once('close', () => signal.removeEventListener('abort', close));
}

/** @this {any} @param {any} [options] @param {Function} [listener] @returns {any} */
function Server(options, listener) {
  if (!(this instanceof Server)) return Reflect.construct(Server, [options, listener]);
  const self = /** @type {any} */ (this);
  EventEmitter.call(self);
  if (typeof options === 'function') [options, listener] = [{}, options];
  options ??= {};
  if (typeof options !== 'object') wrongType('options', 'Object', options);
  refuseOptions(options, 'net.Server', ['blockList']);
  if (typeof listener === 'function') self.on('connection', listener);
  if (options.highWaterMark !== undefined) validateNumber(options.highWaterMark, 'options.highWaterMark');
  self._connections = self._listeningId = 0;
  self._handle = null;
  self._unref = false;
  self.allowHalfOpen = options.allowHalfOpen || false;
  self.pauseOnConnect = Boolean(options.pauseOnConnect);
  self.noDelay = Boolean(options.noDelay);
  self.keepAlive = Boolean(options.keepAlive);
  self.keepAliveInitialDelay = Math.trunc(Math.max(options.keepAliveInitialDelay / 1000, 0)) || 0;
  self.highWaterMark = options.highWaterMark >= 0 ? options.highWaterMark : undefined;
}

subclass(Server, EventEmitter, {
  /** @param {any[]} args */
  listen(...args) {
    const [options, callback] = normalizeArgs(args);
    if (this._handle) {
      const message = 'Listen method has been called more than once without closing.';
      throw codedError(Error, 'ERR_SERVER_ALREADY_LISTEN', message);
    }
    if (callback) this.once('listening', callback);
    refuseOptions(options, 'server.listen', ['fd', 'handle', '_handle', 'reusePort']);
    this._listeningId++;
    if (options.signal !== undefined) closeOnAbort(this, options.signal);

    const anyPort = args.length === 0 || typeof args[0] === 'function';
    const port = anyPort ? 0 : 'port' in options ? (options.port ?? 0) : undefined;
    if (typeof port !== 'number' && typeof port !== 'string') {
      if (options.path) refuse(`listening on the socket file ${options.path}`);
      const isEmpty = !('port' in options || 'path' in options);
      wrongValue('options', options, isEmpty ? 'must have the property "port" or "path"' : undefined);
    }
    const backlog = [options.backlog, args[1], args[2]].map(Number).find((each) => each > 0) ?? DEFAULT_BACKLOG;
    const ipv6Only = options.ipv6Only === true;
    // The handle is made here, where it can note the line that asked for it.
    const binding = { port: checkedPort(port, 'options.port'), backlog, ipv6Only, handle: new TCP() };
    if (options.host) bindByName(this, options.host, binding);
    else bind(this, '::', binding);
    return this;
  },

  get listening() {
    return Boolean(this._handle);
  },

  address() {
    return this._handle?.address(false) ?? null;
  },

  /** @param {Function} callback */
  getConnections(callback) {
    process.nextTick(callback, null, this._connections);
    return this;
  },

  /** @param {Function} [callback] */
  close(callback) {
    this._listeningId++;
    if (typeof callback === 'function') {
      const complain = () => callback(codedError(Error, 'ERR_SERVER_NOT_RUNNING', 'Server is not running.'));
      this.once('close', this._handle ? callback : complain);
    }
    this._handle?.close();
    this._handle = null;
    this._emitCloseIfDrained();
    return this;
  },

  async [Symbol.asyncDispose]() {
    if (this._handle) await new Promise((resolve) => this.close(resolve));
  },

  _emitCloseIfDrained() {
    if (!this._handle && !this._connections) process.nextTick(() => this.emit('close'));
  },

  /** @param {Error} error @param {string} event @param {any} socket */
  [EventEmitter.captureRejectionSymbol](error, event, socket) {
    if (event === 'connection') socket.destroy(error);
    else this.emit('error', error);
  },

  ref() {
    this._unref = false;
    this._handle?.ref();
    return this;
  },

  unref() {
    this._unref = true;
    this._handle?.unref();
    return this;
  },
});

module.exports = { Server };
