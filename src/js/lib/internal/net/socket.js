// net.Socket: a Duplex over a TCP handle.
'use strict';

const { Buffer } = require('buffer');
const { Duplex } = require('stream');
const { clearTimeout, setTimeout } = require('timers');
const { codedError, codes, socketError } = require('internal/errors');
const { normalizeArgs, refuseOptions } = require('internal/net/arguments');
const { subclass } = require('internal/net/classic');
const { startConnecting } = require('internal/net/connect');
const { TCP } = require('internal/net/handle');
const versions = require('internal/net/versions');
const { outOfRange, validateFunction, validateNumber, wrongValue } = require('internal/validators');

const LONGEST_TIMEOUT = 2 ** 31 - 1;

const kTimer = Symbol('timeout');
const kLastHandle = Symbol('lastHandle'); // it keeps the counts of bytes after a close
const kUnwritten = Symbol('unwritten'); // of the write that waits, when the timeout last looked

/** @typedef {(error?: Error | null) => void} Done */
/** @typedef {{chunk: any, encoding: any}} Piece */

const closedError = () => codedError(Error, 'ERR_SOCKET_CLOSED', 'Socket is closed');

/** @param {Piece} piece @returns {Uint8Array} */
const bytesOf = ({ chunk, encoding }) => (typeof chunk === 'string' ? Buffer.from(chunk, encoding) : chunk);

/** @param {any} socket @param {number} errno @param {ArrayBuffer} [bytes] */
function received(socket, errno, bytes) {
  socket._unrefTimer();
  if (errno) {
    socket.destroy(socketError(errno, 'read'));
  } else if (bytes) {
    const handle = socket._handle;
    if (socket.push(Buffer.from(bytes))) return;
    handle.reading = false;
    handle.readStop();
  } else if (!socket.readableEnded) {
    socket.push(null);
    socket.read(0);
  }
}

/** @param {any} socket @param {InstanceType<typeof TCP>} handle */
function adopt(socket, handle) {
  socket._handle = socket[kLastHandle] = handle;
  handle.on.onread = (/** @type {number} */ errno, /** @type {any} */ bytes) => received(socket, errno, bytes);
}

/** @param {any} socket @param {Piece[]} pieces @param {Done} done */
function sendOnceConnected(socket, pieces, done) {
  const giveUp = () => {
    const message = 'Socket closed before the connection was established';
    done(codedError(Error, 'ERR_SOCKET_CLOSED_BEFORE_CONNECTION', message));
  };
  socket._pendingData = pieces;
  socket.once('connect', () => {
    socket.off('close', giveUp);
    send(socket, pieces, done);
  });
  socket.once('close', giveUp);
}

/** @param {any} socket @param {Piece[]} pieces @param {Done} done */
function send(socket, pieces, done) {
  if (socket.connecting) return sendOnceConnected(socket, pieces, done);
  socket._pendingData = null;
  if (!socket._handle) return done(closedError());
  socket._unrefTimer();
  const bytes = pieces.length === 1 ? bytesOf(pieces[0]) : Buffer.concat(pieces.map(bytesOf));
  const errno = socket._handle.write(bytes, (/** @type {number} */ lateErrno) => {
    if (lateErrno && (versions.reportsCancelledWrite || !socket.destroyed)) return done(socketError(lateErrno, 'write'));
    if (!socket.destroyed) socket._unrefTimer();
    socket[kUnwritten] = 0;
    done(null);
  });
  if (errno === null) socket[kUnwritten] = bytes.length;
  else if (errno) done(socketError(errno, 'write'));
  else done();
}

/** Stands in for write() once the other side has ended. @this {any} @param {any[]} args */
function writeAfterFIN(...args) {
  if (!this.writableEnded) return Reflect.apply(Duplex.prototype.write, this, args);
  const error = Object.assign(new Error('This socket has been ended by the other party'), { code: 'EPIPE' });
  const callback = args.slice(1).find((each) => typeof each === 'function');
  if (callback) process.nextTick(callback, error);
  this.destroy(error);
  return false;
}

/** @this {any} */
function onReadableStreamEnd() {
  if (!this.allowHalfOpen) this.write = writeAfterFIN;
}

/** @this {any} @param {any} [options] @returns {any} */
function Socket(options) {
  if (!(this instanceof Socket)) return Reflect.construct(Socket, [options]);
  const self = /** @type {any} */ (this);
  const given = typeof options === 'number' ? { fd: options } : { ...options };
  for (const name of ['objectMode', 'readableObjectMode', 'writableObjectMode']) {
    if (given[name]) wrongValue(`options.${name}`, given[name], 'is not supported');
  }
  refuseOptions(given, 'net.Socket', ['fd', 'onread', 'blockList']);
  self.connecting = self._hadError = self._closeAfterHandlingError = false;
  self._handle = self._parent = self._host = self._sockname = self._pendingData = null;
  self[kTimer] = self[kLastHandle] = null;
  self[kUnwritten] = 0;
  self._noDelay = Boolean(given.noDelay);
  const allowHalfOpen = Boolean(given.allowHalfOpen);
  Duplex.call(self, { ...given, allowHalfOpen, emitClose: false, autoDestroy: true, decodeStrings: false });
  self.on('end', onReadableStreamEnd);
  self.server = self._server = null;
  if (!given.handle) return;
  adopt(self, given.handle);
  if (given.pauseOnCreate) self.readableFlowing = false;
  else if (given.readable !== false && !given.manualStart) self.read(0);
}

subclass(Socket, Duplex, {
  /** @param {any[]} args */
  connect(...args) {
    const [options, callback] = normalizeArgs(args);
    if (callback) this.once('connect', callback);
    if (options.port === undefined && (options.path ?? null) === null) {
      throw new codes.ERR_MISSING_ARGS(['options', 'port', 'path']);
    }
    if (this.write === writeAfterFIN) delete this.write;
    if (this.destroyed) this._handle = this._peername = this._sockname = null;
    if (!this._handle) {
      this._undestroy();
      adopt(this, new TCP());
    }
    this._unrefTimer();
    this.connecting = true;
    startConnecting(this, options);
    return this;
  },

  _read() {
    const handle = this._handle;
    if (this.connecting || !handle) {
      this.once('connect', () => this._read());
    } else if (!handle.reading) {
      handle.reading = true;
      const errno = handle.readStart();
      if (errno) this.destroy(socketError(errno, 'read'));
    }
  },

  /** @param {any} chunk @param {string} encoding @param {Done} done */
  _write(chunk, encoding, done) {
    send(this, [{ chunk, encoding }], done);
  },

  /** @param {Piece[]} pieces @param {Done} done */
  _writev(pieces, done) {
    send(this, pieces, done);
  },

  /** @param {Done} done */
  _final(done) {
    if (versions.endAwaitsHandle ? this.pending : this.connecting) this.once('connect', () => this._final(done));
    else if (!this._handle || this._handle.shutdown(() => done())) done();
  },

  /** @param {Error | null} error @param {Done} done */
  _destroy(error, done) {
    const handle = this._handle;
    this.connecting = false;
    clearTimeout(this[kTimer]);
    if (handle) {
      const close = () => {
        handle.close(() => this.emit('close', Boolean(error)), Boolean(this.resetAndClosing));
        this.resetAndClosing = false;
        this._handle = this._sockname = null;
      };
      if (this._closeAfterHandlingError) queueMicrotask(close);
      else close();
    }
    done(error);
    if (!handle) process.nextTick(() => this.emit('close'));
    if (!this._server) return;
    this._server._connections--;
    this._server._emitCloseIfDrained?.();
  },

  destroySoon() {
    if (this.writable) this.end();
    if (this.writableFinished) this.destroy();
    else this.once('finish', this.destroy);
  },

  resetAndDestroy() {
    if (!this._handle) return this.destroy(closedError());
    if (this.connecting) return this.once('connect', this.resetAndDestroy);
    this.resetAndClosing = true;
    return this.destroy();
  },

  /** @param {number} msecs @param {() => void} [callback] */
  setTimeout(msecs, callback) {
    if (this.destroyed) return this;
    this.timeout = msecs;
    validateNumber(msecs, 'msecs');
    if (!(msecs >= 0 && msecs < Infinity)) outOfRange('msecs', 'a non-negative finite number', msecs);
    clearTimeout(this[kTimer]);
    this[kTimer] = msecs ? setTimeout(this._onTimeout.bind(this), Math.min(msecs, LONGEST_TIMEOUT)).unref() : null;
    if (callback === undefined) return this;
    validateFunction(callback, 'callback');
    return msecs ? this.once('timeout', callback) : this.removeListener('timeout', callback);
  },

  _unrefTimer() {
    this[kTimer]?.refresh();
  },

  _onTimeout() {
    // A large write that has got further is not idle.
    const unwritten = this[kUnwritten] && this._handle ? this._handle.writeQueueSize : this[kUnwritten];
    if (unwritten === this[kUnwritten]) return void this.emit('timeout');
    this[kUnwritten] = unwritten;
    this._unrefTimer();
  },

  setNoDelay(enable = true) {
    if (Boolean(enable) !== this._noDelay) this._handle?.setNoDelay?.(Boolean(enable));
    this._noDelay = Boolean(enable);
    return this;
  },

  // Its probes are always answered here, so it changes nothing.
  setKeepAlive() {
    return this;
  },

  ref() {
    if (this._handle) this._handle.ref?.();
    else this.once('connect', this.ref);
    return this;
  },

  unref() {
    if (this._handle) this._handle.unref?.();
    else this.once('connect', this.unref);
    return this;
  },

  address() {
    return this._getsockname();
  },

  _getsockname() {
    return this._handle?.address ? (this._sockname ??= this._handle.address(false)) : {};
  },

  _getpeername() {
    if (!this._peername?.address && !this.connecting) this._peername = this._handle?.address?.(true);
    return this._peername ?? {};
  },

  get localAddress() {
    return this._getsockname().address;
  },
  get localFamily() {
    return this._getsockname().family;
  },
  get localPort() {
    return this._getsockname().port;
  },
  get remoteAddress() {
    return this._getpeername().address;
  },
  get remoteFamily() {
    return this._getpeername().family;
  },
  get remotePort() {
    return this._getpeername().port;
  },
  get pending() {
    return !this._handle || this.connecting;
  },
  get _connecting() {
    return this.connecting;
  },
  get readyState() {
    if (this.connecting) return 'opening';
    if (this.readable) return this.writable ? 'open' : 'readOnly';
    return this.writable ? 'writeOnly' : 'closed';
  },
  get bufferSize() {
    return this._handle ? this.writableLength : undefined;
  },
  get bytesRead() {
    return this[kLastHandle]?.bytesRead ?? 0;
  },
  get _bytesDispatched() {
    return this[kLastHandle]?.bytesWritten ?? 0;
  },
  get bytesWritten() {
    if (!this.writableBuffer) return undefined;
    /** @type {Piece[]} */
    const waiting = [...this.writableBuffer, ...(this._pendingData ?? [])];
    return waiting.reduce((sum, piece) => sum + bytesOf(piece).length, this._bytesDispatched);
  },
});

module.exports = { Socket };
