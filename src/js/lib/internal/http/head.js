// The head of an outgoing message: its fields while they can change, and then its text.
'use strict';

const { codes } = require('internal/errors');
const { wallTime } = require('binding/http');
const errors = require('internal/http/errors');
const { isLegalText, validateHeaderName, validateHeaderValue, pairsOf } = require('internal/http/fields');
const versions = require('internal/http/versions');

/** A Map from a lower-case name to [name, value]; null until a field is set. */
const kFields = Symbol('fields');
/** The lower-case names whose values share one line. */
const kUnique = Symbol('uniqueHeaders');

/** @param {unknown} name */
function keyOf(name) {
  if (typeof name !== 'string') throw new codes.ERR_INVALID_ARG_TYPE('name', 'string', name);
  return name.toLowerCase();
}

/** @param {any} message @returns {[string, any][]} */
const fieldsOf = (message) => (message[kFields] ? [...message[kFields].values()] : []);

/** Removing one of these also stops the message from adding its own. @type {Record<string, object>} */
const ON_REMOVAL = Object.assign(Object.create(null), {
  connection: { _removedConnection: true },
  'content-length': { _removedContLen: true },
  'transfer-encoding': { _removedTE: true },
  date: { sendDate: false },
});

/** @type {Record<string, any> & ThisType<any>} */
const fieldMethods = {
  get headersSent() {
    return Boolean(this._header);
  },

  /** @param {string} name @param {any} value */
  setHeader(name, value) {
    if (this._header) throw errors.headersSent('set');
    validateHeaderName(name);
    validateHeaderValue(name, value);
    (this[kFields] ??= new Map()).set(name.toLowerCase(), [name, value]);
    return this;
  },

  /** @param {any} headers a Map or a Headers */
  setHeaders(headers) {
    if (this._header) throw errors.headersSent('set');
    if (typeof headers?.get !== 'function' || typeof headers.keys !== 'function') {
      throw new codes.ERR_INVALID_ARG_TYPE('headers', ['Headers', 'Map'], headers);
    }
    const cookies = [];
    for (const [name, value] of headers) {
      if (name === 'set-cookie') cookies.push(value);
      else this.setHeader(name, value);
    }
    return cookies.length ? this.setHeader('set-cookie', cookies.flat()) : this;
  },

  /** @param {string} name @param {any} value */
  appendHeader(name, value) {
    if (this._header) throw errors.headersSent('append');
    validateHeaderName(name);
    validateHeaderValue(name, value);
    const field = this[kFields]?.get(name.toLowerCase());
    if (!field) return this.setHeader(name, value);
    field[1] = [field[1], value].flat();
    return this;
  },

  /** @param {string} name */
  removeHeader(name) {
    const key = keyOf(name);
    if (this._header) throw errors.headersSent('remove');
    Object.assign(this, ON_REMOVAL[key]);
    this[kFields]?.delete(key);
  },

  /** @param {string} name */
  getHeader(name) {
    const key = keyOf(name);
    return this[kFields]?.get(key)?.[1];
  },

  /** @param {string} name */
  hasHeader(name) {
    const key = keyOf(name);
    return Boolean(this[kFields]?.has(key));
  },

  getHeaderNames() {
    return fieldsOf(this).map(([name]) => name.toLowerCase());
  },
  getRawHeaderNames() {
    return fieldsOf(this).map(([name]) => name);
  },

  getHeaders() {
    const headers = Object.create(null);
    for (const [name, value] of fieldsOf(this)) headers[name.toLowerCase()] = value;
    return headers;
  },

  _renderHeaders() {
    if (this._header) throw errors.headersSent('render');
    return Object.fromEntries(fieldsOf(this));
  },

  /** @param {any} trailers */
  addTrailers(trailers) {
    this._trailer = '';
    for (const [name, value] of pairsOf(trailers)) {
      validateHeaderName(name, 'Trailer name');
      if (!isLegalText(value)) throw errors.badCharacter('trailer content', name);
      this._trailer += linesOf(this, name, value);
    }
  },

  /**
   * Fixes the head's text, which goes out with the first write.
   * @param {string} firstLine
   * @param {any} [fields] in place of those that were set
   */
  _storeHeader(firstLine, fields) {
    fields ??= this[kFields];
    /** @type {Map<string, string>} */
    const given = new Map();
    const checked = fields === this[kFields];
    let text = firstLine;
    for (const { 0: name, 1: value } of checked ? fieldsOf(this) : pairsOf(fields ?? [])) {
      if (!checked) {
        validateHeaderName(name);
        validateHeaderValue(name, value);
      }
      text += linesOf(this, name, value);
      if (!Array.isArray(value) || value.length) given.set(name.toLowerCase(), value);
    }
    if (this.sendDate && !given.has('date')) text += `Date: ${httpDate()}\r\n`;
    obeyFraming(this, given);
    text += connectionLines(this, given) + framingLine(this, given);
    if (given.has('trailer') && !this.chunkedEncoding) throw errors.badTrailer();
    this._header = `${text}\r\n`;
    this._headerSent = false;
    if (given.has('expect')) this._send('');
  },
};

const httpDate = () => new Date(wallTime()).toUTCString();

/** @param {any} message @param {string} name @param {any} value */
function linesOf(message, name, value) {
  if (!Array.isArray(value)) return `${name}: ${value}\r\n`;
  const key = name.toLowerCase();
  const values = value.length > 1 && (key === 'cookie' || message[kUnique]?.has(key)) ? [value.join('; ')] : value;
  return values.map((one) => `${name}: ${one}\r\n`).join('');
}

/** Follows what the program's own fields say about the body. @param {any} message @param {Map<string, string>} given */
function obeyFraming(message, given) {
  if (given.has('content-length')) message._contentLength = Number(given.get('content-length'));
  if (!/\bchunked\b/i.test(given.get('transfer-encoding') ?? '')) return;
  // Peers disagree about chunks after these two statuses, so the connection is not used again.
  const bodiless = message.statusCode === 204 || message.statusCode === 304;
  message.chunkedEncoding = !bodiless;
  if (bodiless) message.shouldKeepAlive = false;
}

/** Decides whether the message is the connection's last. @param {any} message @param {Map<string, string>} given */
function connectionLines(message, given) {
  if (given.has('connection')) {
    if (/\bclose\b/i.test(given.get('connection') ?? '')) message._last = true;
    else message.shouldKeepAlive = true;
    return '';
  }
  if (message._removedConnection) {
    if (!versions.keepsAliveByDefault) message.shouldKeepAlive = false;
    message._last = !message.shouldKeepAlive;
    return '';
  }
  const endIsKnown = given.has('content-length') || message.useChunkedEncodingByDefault || message.agent;
  if (!message.shouldKeepAlive || !endIsKnown) message._last = true;
  if (!message.shouldKeepAlive || !endIsKnown || message.maxRequestsOnConnectionReached) return 'Connection: close\r\n';
  if (!message._keepAliveTimeout || given.has('keep-alive')) return 'Connection: keep-alive\r\n';
  const most = message._maxRequestsPerSocket > 0 ? `, max=${message._maxRequestsPerSocket}` : '';
  return `Connection: keep-alive\r\nKeep-Alive: timeout=${Math.floor(message._keepAliveTimeout / 1000)}${most}\r\n`;
}

/** Says where the body ends, unless the program did. @param {any} message @param {Map<string, string>} given */
function framingLine(message, given) {
  if (given.has('content-length') || given.has('transfer-encoding') || !message._hasBody) return '';
  if (message.useChunkedEncodingByDefault) {
    const lengthWillDo =
      typeof message._contentLength === 'number' && !message._removedContLen && !given.has('trailer');
    if (lengthWillDo) return `Content-Length: ${message._contentLength}\r\n`;
    message.chunkedEncoding = !message._removedTE;
    if (message.chunkedEncoding) return 'Transfer-Encoding: chunked\r\n';
  }
  message._last = true;
  return '';
}

/** @param {any} message @param {unknown} names the `uniqueHeaders` option */
function setUniqueHeaders(message, names) {
  if (Array.isArray(names)) message[kUnique] = new Set(names.map((name) => name.toLowerCase()));
}

module.exports = { fieldMethods, kFields, setUniqueHeaders };
