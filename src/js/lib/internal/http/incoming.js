// IncomingMessage: a request on the server, a response on the client.
'use strict';

const { Readable, finished } = require('stream');
const { subclass } = require('internal/net/classic');
const errors = require('internal/http/errors');
const { foldField, groupFields } = require('internal/http/fields');
const versions = require('internal/http/versions');

const kHeaders = Symbol('headers');
const kTrailers = Symbol('trailers');
const kSignal = Symbol('signal');

/** @this {any} @param {any} socket */
function IncomingMessage(socket) {
  Readable.call(this, socket ? { highWaterMark: socket.readableHighWaterMark } : undefined);
  // Nothing is read ahead until somebody asks for the body.
  this._readableState.readingMore = true;
  this.socket = socket;
  this.httpVersionMajor = this.httpVersionMinor = this.httpVersion = null;
  this.complete = false;
  this.rawHeaders = [];
  this.rawTrailers = [];
  this.joinDuplicateHeaders = false;
  this.aborted = false;
  this.upgrade = null;
  this.url = '';
  this.method = this.statusCode = this.statusMessage = null;
  this.client = socket;
  this._consuming = this._dumped = false;
}

/** @param {any} message @param {string[]} raw */
function fold(message, raw) {
  const folded = {};
  for (let i = 0; i < raw.length; i += 2) message._addHeaderLine(raw[i], raw[i + 1], folded);
  return folded;
}

/** @param {any} socket */
function resumeSocket(socket) {
  if (socket?.readable && !socket._paused) socket.resume();
}

subclass(IncomingMessage, Readable, {
  get connection() {
    return this.socket;
  },
  set connection(socket) {
    this.socket = socket;
  },
  get headers() {
    return (this[kHeaders] ??= fold(this, this.rawHeaders));
  },
  set headers(headers) {
    this[kHeaders] = headers;
  },
  get trailers() {
    return (this[kTrailers] ??= fold(this, this.rawTrailers));
  },
  set trailers(trailers) {
    this[kTrailers] = trailers;
  },
  get headersDistinct() {
    return groupFields(this.rawHeaders);
  },
  get trailersDistinct() {
    return groupFields(this.rawTrailers);
  },

  /** @param {number} ms @param {() => void} [listener] */
  setTimeout(ms, listener) {
    if (listener) this.on('timeout', listener);
    this.socket.setTimeout(ms);
    return this;
  },

  /** @param {string} name @param {string} value @param {object} folded */
  _addHeaderLine(name, value, folded) {
    foldField(folded, name, value, this.joinDuplicateHeaders);
  },

  _read() {
    if (!this._consuming) this._readableState.readingMore = false;
    this._consuming = true;
    resumeSocket(this.socket);
  },

  /** Throws the rest of the body away. */
  _dump() {
    if (this._dumped) return;
    this._dumped = true;
    this.removeAllListeners('data');
    if (versions.closesPromptly && this.complete && !this.readableLength) this.read(0);
    else this.resume();
  },

  /** @param {any} error @param {(error: any) => void} done */
  _destroy(error, done) {
    // An error with no listener is dropped: a peer that goes away must not end the process.
    const report = (/** @type {any} */ cause) => done(this.listenerCount('error') ? cause : null);
    if (!this.complete || !this.readableEnded) {
      this.aborted = true;
      this.emit('aborted');
    }
    if (versions.closesPromptly && !this.aborted && !error) return done(null);
    if (!this.aborted || !this.socket || this.socket.destroyed) return process.nextTick(report, error);
    this.socket.destroy(error);
    const stopWatching = finished(this.socket, (/** @type {any} */ cause) => {
      stopWatching();
      process.nextTick(report, (cause?.code !== 'ERR_STREAM_PREMATURE_CLOSE' && cause) || error);
    });
  },
});

/** @this {any} */
function getSignal() {
  if (!this[kSignal]) {
    const controller = new AbortController();
    this[kSignal] = controller.signal;
    const res = versions.signalsOnlyLoss && this.method && this.socket?._httpMessage;
    const watched = res || this;
    const abort = () => res?.writableFinished || controller.abort();
    if (watched.destroyed) abort();
    else watched.once('close', abort);
  }
  return this[kSignal];
}

if (versions.hasRequestSignal)
  Object.defineProperty(IncomingMessage.prototype, 'signal', { get: getSignal, configurable: true });

/**
 * Gives a new message what the parser found in its head.
 * @param {any} message
 * @param {import('./parser').Head} head
 * @param {{joinDuplicateHeaders?: boolean, maxHeadersCount?: number | null}} options
 */
function receiveHead(message, head, { joinDuplicateHeaders, maxHeadersCount }) {
  message.httpVersionMajor = head.versionMajor;
  message.httpVersionMinor = head.versionMinor;
  message.httpVersion = `${head.versionMajor}.${head.versionMinor}`;
  message.joinDuplicateHeaders = joinDuplicateHeaders;
  message.upgrade = head.upgrade;
  message.rawHeaders = head.headers;
  message.url = head.url ?? '';
  message.method = head.method ?? null;
  message.statusCode = head.statusCode ?? null;
  message.statusMessage = head.statusMessage ?? null;
  const kept = 2 * (maxHeadersCount ?? 1000);
  if (kept > 0 && head.headers.length > kept) message.headers = fold(message, head.headers.slice(0, kept));
  return message;
}

/** @param {any} message @param {any} socket @param {Buffer} bytes */
function receiveBody(message, socket, bytes) {
  if (!message._dumped && !message.push(bytes)) socket.pause();
}

/** @param {any} message @param {any} socket @param {string[]} trailers */
function receiveEnd(message, socket, trailers) {
  message.complete = true;
  if (trailers.length) {
    message.rawTrailers = trailers;
    message[kTrailers] = undefined;
  }
  message.push(null);
  resumeSocket(socket);
}

/** The connection went before the message was done with. @param {any} message */
function abortMessage(message) {
  message.destroy(errors.aborted());
}

module.exports = { IncomingMessage, receiveHead, receiveBody, receiveEnd, abortMessage };
