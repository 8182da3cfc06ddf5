// OutgoingMessage: what a request and a response share. It writes through to its socket, and holds its
// output in `outputData` while it has none, or while an earlier message is still using it.
'use strict';

const Stream = require('stream');
const { Buffer } = require('buffer');
const { codes } = require('internal/errors');
const { newerStreams } = require('internal/profile');
const { subclass } = require('internal/net/classic');
const errors = require('internal/http/errors');
const { fieldMethods, kFields } = require('internal/http/head');
const versions = require('internal/http/versions');

/**
 * @typedef {(error?: any) => void} Callback
 * @typedef {{chunk: any, encoding: any, callback?: Callback}} Write
 */

const kState = Symbol('outgoing');
const ignore = () => {};

/** @this {any} @param {{highWaterMark?: number, rejectNonStandardBodyWrites?: boolean}} [options] */
function OutgoingMessage(options) {
  Stream.call(this);
  this.outputData = [];
  this.outputSize = 0;
  this.writable = true;
  this.destroyed = this._last = this.chunkedEncoding = false;
  this.shouldKeepAlive = true;
  this.maxRequestsOnConnectionReached = false;
  this.useChunkedEncodingByDefault = true;
  this.sendDate = this._removedConnection = this._removedContLen = this._removedTE = this.strictContentLength = false;
  this._contentLength = null;
  this._hasBody = true;
  this._trailer = '';
  this.finished = this._headerSent = this._closed = false;
  this.socket = this._header = null;
  this._keepAliveTimeout = 0;
  this._onPendingData = ignore;
  this[kFields] = null;
  this[kState] = {
    corks: 0,
    /** @type {Write[]} held back by cork(), to make one chunk */
    corkedWrites: [],
    /** @type {Callback[] | null} those given to end(), until they are called */
    endCallbacks: [],
    needsDrain: false,
    bodyBytes: 0,
    error: null,
    highWaterMark: options?.highWaterMark ?? (newerStreams ? 65536 : 16384),
    rejectsBody: Boolean(options?.rejectNonStandardBodyWrites),
  };
}

subclass(OutgoingMessage, Stream, fieldMethods);
subclass(OutgoingMessage, Stream, {
  get connection() {
    return this.socket;
  },
  set connection(socket) {
    this.socket = socket;
  },
  get errored() {
    return this[kState].error;
  },
  get closed() {
    return this._closed;
  },
  get writableObjectMode() {
    return false;
  },
  get writableEnded() {
    return this.finished;
  },
  get writableFinished() {
    return versions.callsBackBeforeFinish
      ? this[kState].endCallbacks === null
      : this.finished && this.writableLength === 0;
  },
  get writableLength() {
    return this.outputSize + corkedBytes(this) + (this.socket?.writableLength ?? 0);
  },
  get writableHighWaterMark() {
    return this.socket?.writableHighWaterMark ?? this[kState].highWaterMark;
  },
  get writableNeedDrain() {
    return this[kState].needsDrain && !this.destroyed && !this.finished;
  },
  get writableCorked() {
    return versions.joinsCorkedChunks || !this.socket ? this[kState].corks : this.socket.writableCorked;
  },

  cork() {
    this[kState].corks++;
    this.socket?.cork();
  },

  uncork() {
    const state = this[kState];
    if (state.corks > 0) state.corks--;
    const sent = state.corks === 0 && sendCorked(this);
    this.socket?.uncork();
    if (sent && this.writableLength === 0) emitDrain(this);
  },

  /** @param {number} ms @param {() => void} [listener] */
  setTimeout(ms, listener) {
    if (listener) this.on('timeout', listener);
    withSocket(this, (socket) => socket.setTimeout(ms));
    return this;
  },

  /** @param {any} [error] */
  destroy(error) {
    if (markDestroyed(this, error)) withSocket(this, (socket) => socket.destroy(error));
    return this;
  },

  /** @param {any} chunk @param {any} [encoding] @param {Callback} [callback] */
  write(chunk, encoding, callback) {
    const write =
      typeof encoding === 'function' ? { chunk, encoding: null, callback: encoding } : { chunk, encoding, callback };
    const hasRoom = writeBody(this, write, false);
    if (!hasRoom) this[kState].needsDrain = true;
    return hasRoom;
  },

  /** @param {any[]} args a chunk, an encoding and a callback, each optional */
  end(...args) {
    const callbackAt = args.findIndex((arg) => typeof arg === 'function');
    const callback = callbackAt < 0 ? undefined : args.splice(callbackAt)[0];
    const { 0: chunk, 1: encoding } = args;
    if (!this.finished) endBody(this, { chunk, encoding }, callback);
    else if (chunk) failWrite(this, new codes.ERR_STREAM_WRITE_AFTER_END(), callback);
    else if (callback && this.writableFinished) callback(new codes.ERR_STREAM_ALREADY_FINISHED('end'));
    else if (callback) whenFinished(this, callback);
    return this;
  },

  flushHeaders() {
    if (!this._header) this._implicitHeader();
    this._send('');
  },

  pipe() {
    this.emit('error', new codes.ERR_STREAM_CANNOT_PIPE());
  },
  _implicitHeader() {
    throw new codes.ERR_METHOD_NOT_IMPLEMENTED('_implicitHeader()');
  },
  _finish() {
    this.emit('prefinish');
  },
  /** @param {any} error */
  [Symbol.for('nodejs.rejection')](error) {
    this.destroy(error);
  },

  /** Sends bytes, after the head if that has not gone. @param {any} data @param {any} [encoding] @param {Callback} [callback] */
  _send(data, encoding, callback) {
    if (this._headerSent || this._header === null) return this._writeRaw(data, encoding, callback);
    this._headerSent = true;
    const isText = typeof data === 'string' && (!encoding || encoding === 'utf8' || encoding === 'latin1');
    if (isText) return this._writeRaw(this._header + data, encoding, callback);
    hold(this, 'unshift', { data: this._header, encoding: 'latin1' });
    return this._writeRaw(data, encoding, callback);
  },

  /** @param {any} data @param {any} [encoding] @param {Callback} [callback] */
  _writeRaw(data, encoding, callback) {
    const { socket } = this;
    if (socket?.destroyed) return false;
    if (socket?._httpMessage !== this || !socket.writable) {
      hold(this, 'push', { data, encoding, callback });
      return this.outputSize < this[kState].highWaterMark;
    }
    this._flushOutput(socket);
    return socket.write(data, encoding, callback);
  },

  /** @param {any} socket @returns {boolean | undefined} whether it has room, if anything was written */
  _flushOutput(socket) {
    if (!this.outputData.length) return undefined;
    let hasRoom;
    socket.cork();
    for (const { data, encoding, callback } of this.outputData.splice(0))
      hasRoom = socket.write(data, encoding, callback);
    socket.uncork();
    const released = this.outputSize;
    this.outputSize = 0;
    this._onPendingData(-released);
    return hasRoom;
  },

  /** The socket has become this message's to use. */
  _flush() {
    const { socket } = this;
    if (!socket?.writable) return;
    if (!this.finished) for (let i = socket.writableCorked; i < this[kState].corks; i++) socket.cork();
    const hasRoom = this._flushOutput(socket);
    if (this.finished) this._finish();
    else if (hasRoom) emitDrain(this);
  },
});

/** @param {any} message @param {'push' | 'unshift'} end @param {{data: any, encoding: any, callback?: Callback}} output */
function hold(message, end, output) {
  message.outputData[end](output);
  message.outputSize += output.data.length;
  message._onPendingData(output.data.length);
}

/** @param {any} message @param {(socket: any) => void} action */
function withSocket(message, action) {
  if (message.socket) action(message.socket);
  else message.once('socket', action);
}

/** @param {Write} write */
const sizeOf = ({ chunk, encoding }) =>
  typeof chunk === 'string' ? Buffer.byteLength(chunk, encoding) : chunk.byteLength;
/** @param {Write[]} writes */
const totalSize = (writes) => writes.reduce((sum, write) => sum + sizeOf(write), 0);
/** @param {any} message */
const corkedBytes = (message) => totalSize(message[kState].corkedWrites);

/** @param {any} message @param {Write[]} writes */
function sendChunk(message, writes) {
  message._send(`${totalSize(writes).toString(16)}\r\n`, 'latin1');
  for (const { chunk, encoding } of writes) message._send(chunk, encoding);
  return message._send('\r\n', 'latin1', (/** @type {any} */ error) =>
    writes.forEach((write) => write.callback?.(error)),
  );
}

/** @param {any} message @returns {boolean} whether there was anything to send */
function sendCorked(message) {
  const writes = message[kState].corkedWrites.splice(0);
  if (writes.length) sendChunk(message, writes);
  return writes.length > 0;
}

/** @param {any} message @param {Callback} callback */
function whenFinished(message, callback) {
  if (versions.callsBackBeforeFinish) message[kState].endCallbacks.push(callback);
  else message.once('finish', callback);
}

/** The last write has left, or has failed. @param {any} message @param {any} [error] */
function afterLastWrite(message, error) {
  const { endCallbacks } = message[kState];
  const failed = message.socket?._hadError || (versions.callsBackBeforeFinish && error);
  message[kState].endCallbacks = failed ? [] : null;
  for (const callback of endCallbacks) callback(error ?? null);
  if (!failed) message.emit('finish');
}

/** @param {any} message @param {Error} error @param {Callback} [callback] */
function failWrite(message, error, callback) {
  if (message.destroyed && versions.silentOnceDestroyed) return;
  process.nextTick(() => {
    callback?.(error);
    if (!message._closed) message.emit('error', error);
  });
}

/** @param {any} message @param {number} size @param {boolean} isLast */
function checkLength(message, size, isLast) {
  if (!message.strictContentLength) return;
  const sent = message[kState].bodyBytes + size;
  const declared = message._contentLength;
  const binds = declared !== null && message._hasBody && !message.chunkedEncoding && !message._removedContLen;
  if (binds && (isLast ? sent !== declared : sent > declared)) throw errors.wrongLength(sent, declared);
  message[kState].bodyBytes = sent;
}

/** @param {any} message @param {Write} write @param {boolean} isLast @returns {boolean} whether there is room for more */
function writeBody(message, write, isLast) {
  const { chunk, callback } = write;
  if (chunk === null) throw new codes.ERR_STREAM_NULL_VALUES();
  if (typeof chunk !== 'string' && !(chunk instanceof Uint8Array))
    throw new codes.ERR_INVALID_ARG_TYPE('chunk', ['string', 'Buffer', 'Uint8Array'], chunk);
  if (message.finished || message.destroyed) {
    const error = message.finished ? new codes.ERR_STREAM_WRITE_AFTER_END() : new codes.ERR_STREAM_DESTROYED('write');
    if (message.destroyed) process.nextTick(callback ?? ignore, error);
    else failWrite(message, error, callback);
    return false;
  }
  if (message.strictContentLength) checkLength(message, sizeOf(write), isLast);
  if (!message._header) {
    if (isLast) message._contentLength = sizeOf(write);
    message._implicitHeader();
  }
  const state = message[kState];
  if (!message._hasBody) {
    if (state.rejectsBody) throw errors.bodyNotAllowed();
    process.nextTick(callback ?? ignore);
    return true;
  }
  // All that is written before the next tick leaves in one packet.
  const { socket } = message;
  if (!isLast && socket && !socket.writableCorked) {
    const corked = versions.joinsChunksOfATick ? message : socket;
    corked.cork();
    process.nextTick(() => corked.uncork());
  }
  if (!message.chunkedEncoding || chunk.length === 0) return message._send(chunk, write.encoding, callback);
  const joins = versions.joinsChunksOfATick || (versions.joinsCorkedChunks && message._headerSent);
  if (!joins || !state.corks) return sendChunk(message, [write]);
  state.corkedWrites.push(write);
  return message.writableLength < message.writableHighWaterMark;
}

/** @param {any} message @param {Write} last @param {Callback} [callback] */
function endBody(message, last, callback) {
  const state = message[kState];
  if (last.chunk) {
    message.socket?.cork();
    writeBody(message, last, true);
  } else if (!message._header) {
    message.socket?.cork();
    message._contentLength = 0;
    message._implicitHeader();
  }
  if (callback) whenFinished(message, callback);
  checkLength(message, 0, true);
  if (versions.joinsChunksOfATick) sendCorked(message);

  const finish = (/** @type {any} */ error) => afterLastWrite(message, error);
  if (message._hasBody && message.chunkedEncoding) message._send(`0\r\n${message._trailer}\r\n`, 'latin1', finish);
  else if (last.chunk || !message._headerSent || message.writableLength) message._send('', 'latin1', finish);
  else process.nextTick(finish);

  const { socket } = message;
  for (let corks = socket?.writableCorked ?? 0; corks > 0; corks--) socket.uncork();
  // In Node 22 and 24, chunks that are still corked come too late: after the body's end.
  sendCorked(message);
  state.corks = 0;
  message.finished = true;
  if (socket?._httpMessage === message && !message.outputData.length) message._finish();
}

/** Emits 'drain' if a write was told to wait for it. @param {any} message */
function emitDrain(message) {
  if (message.finished || !message[kState].needsDrain || message[kState].corkedWrites.length) return;
  message[kState].needsDrain = false;
  message.emit('drain');
}

/** False if it was destroyed already. @param {any} message @param {any} error */
function markDestroyed(message, error) {
  if (message.destroyed) return false;
  message.destroyed = true;
  message[kState].error = error;
  return true;
}

/** @param {any} message */
function emitClose(message) {
  message.destroyed = message._closed = true;
  message.emit('close');
}

module.exports = { OutgoingMessage, emitDrain, emitClose, markDestroyed };
