// ServerResponse.
'use strict';

const STATUS_CODES = require('internal/http/statuses');
const { subclass } = require('internal/net/classic');
const errors = require('internal/http/errors');
const { isLegalText, pairsOf } = require('internal/http/fields');
const { kFields } = require('internal/http/head');
const { OutgoingMessage, emitClose } = require('internal/http/outgoing');
const versions = require('internal/http/versions');

/** @this {any} @param {any} req @param {object} [options] */
function ServerResponse(req, options) {
  OutgoingMessage.call(this, options);
  this.req = req;
  this.sendDate = true;
  this._hasBody = req.method !== 'HEAD';
  this._sent100 = this._expect_continue = false;
  if (req.httpVersionMajor < 1 || req.httpVersionMinor < 1) {
    this.shouldKeepAlive = false;
    this.useChunkedEncodingByDefault = /\bchunked\b/i.test(req.headers.te);
  }
}

/** @param {any} res */
function closeResponse(res) {
  if (res && !res._closed) emitClose(res);
}

/** @this {any} */
function closeWithSocket() {
  closeResponse(this._httpMessage);
}

/** @param {any} res @param {number} status @param {[string, any][]} fields @param {() => void} [callback] */
function writeInterim(res, status, fields, callback) {
  const lines = fields.map(([name, value]) => `${name}: ${value}\r\n`).join('');
  return res._writeRaw(`HTTP/1.1 ${status} ${STATUS_CODES[status]}\r\n${lines}\r\n`, 'ascii', callback);
}

/** The fields given to writeHead() replace those set before. @param {any} res @param {any} fields */
function mergeFields(res, fields) {
  const pairs = pairsOf(fields).filter(([name]) => name);
  const keepsRepeats = Array.isArray(fields) && versions.keepsRepeatedFields;
  if (keepsRepeats) for (const [name] of pairs) res.removeHeader(name);
  for (const [name, value] of pairs) res[keepsRepeats ? 'appendHeader' : 'setHeader'](name, value);
}

subclass(ServerResponse, OutgoingMessage, {
  statusCode: 200,
  statusMessage: undefined,

  /** @param {any} socket */
  assignSocket(socket) {
    if (socket._httpMessage) throw errors.socketTaken();
    socket._httpMessage = this;
    this.socket = socket.on('close', closeWithSocket);
    this.emit('socket', socket);
    this._flush();
  },

  /** @param {any} socket */
  detachSocket(socket) {
    socket.removeListener('close', closeWithSocket);
    this.socket = socket._httpMessage = null;
  },

  /** @param {() => void} [callback] */
  writeContinue(callback) {
    writeInterim(this, 100, [], callback);
    this._sent100 = true;
  },

  /** @param {() => void} [callback] */
  writeProcessing(callback) {
    writeInterim(this, 102, [], callback);
  },

  /** @param {Record<string, any>} hints @param {() => void} [callback] */
  writeEarlyHints({ link, ...others }, callback) {
    const links = [link ?? []].flat().join(', ');
    if (links) writeInterim(this, 103, [['Link', links], ...Object.entries(others)], callback);
  },

  /** @param {any} [error] */
  destroy(error) {
    if (versions.closesQueuedResponses && !this.destroyed && !this.socket) process.nextTick(closeResponse, this);
    return OutgoingMessage.prototype.destroy.call(this, error);
  },

  _implicitHeader() {
    this.writeHead(this.statusCode);
  },

  /** @param {any} statusCode @param {any} [reason] @param {any} [fields] */
  writeHead(statusCode, reason, fields) {
    if (this._header && versions.refusesSecondHead) throw errors.headersSent('write');
    const status = statusCode | 0;
    if (status < 100 || status > 999) throw errors.badStatus(statusCode);
    const hasReason = typeof reason === 'string';
    this.statusMessage = hasReason ? reason : this.statusMessage || STATUS_CODES[status] || 'unknown';
    this.statusCode = status;
    const given = hasReason ? fields : (fields ?? reason);
    if (given && this[kFields]) mergeFields(this, given);
    if (!isLegalText(this.statusMessage)) throw errors.badCharacter('statusMessage');
    if (status < 200 || status === 204 || status === 304) this._hasBody = false;
    // The client may or may not send the body that it was never asked for.
    if (this._expect_continue && !this._sent100) this.shouldKeepAlive = false;
    this._storeHeader(`HTTP/1.1 ${status} ${this.statusMessage}\r\n`, this[kFields] ?? given);
    return this;
  },
});

if (!versions.hasWriteInformation) ServerResponse.prototype.writeHeader = ServerResponse.prototype.writeHead;
else {
  /** @param {number} status @param {any} [fields] @param {() => void} [callback] */
  ServerResponse.prototype.writeInformation = function writeInformation(status, fields, callback) {
    return writeInterim(this, status, pairsOf(fields ?? {}), callback);
  };
}

module.exports = { ServerResponse, closeResponse };
