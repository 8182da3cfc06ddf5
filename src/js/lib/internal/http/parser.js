// Bytes to messages. http-parser-js does the framing. It forgives more than Node's llhttp does, and programs
// rely on the refusals, so this file adds those, under llhttp's codes.
'use strict';

const { HTTPParser } = require('npm/http-parser-js');
const versions = require('internal/http/versions');

HTTPParser.encoding = 'latin1';
if (versions.knowsQueryMethod) HTTPParser.methods.push('QUERY');

const MAX_HEADER_SIZE = 16384;
const DECODED_AHEAD = 1024;
const NAME = `[\\w!#$%&'*+.^\`|~-][\\w!#$%&'*+.^\`|~${versions.newerParser ? '' : ' '}-]*`;
const NAME_AND_VALUE = `(${NAME}):[ \\t]*([!-~\\x80-\\xff](?:[\\t -~\\x80-\\xff]*[!-~\\x80-\\xff])?)?[ \\t]*`;
const FIELD = new RegExp(`^${NAME_AND_VALUE}$`);
const NEXT_FIELD = new RegExp(`${NAME_AND_VALUE}\\r\\n`, 'y');
const FIRST_WORDS = /^([^ ]*)(?: +([^ ]*)(?: +([^ ]*))?)?/;
const METHODS = [...HTTPParser.methods].sort();

/** What a listener may answer to a head. */
const Body = { EXPECTED: 0, ABSENT: 1, OTHER_PROTOCOL: 2 };

/**
 * @typedef {object} Head
 * @property {number} versionMajor
 * @property {number} versionMinor
 * @property {string[]} headers names and values in turn
 * @property {boolean} upgrade
 * @property {boolean} shouldKeepAlive
 * @property {string} [method]
 * @property {string} [url]
 * @property {number} [statusCode]
 * @property {string} [statusMessage]
 *
 * @typedef {object} Listener
 * @property {() => void} [onBegin] the first byte of a message
 * @property {(head: Head) => number} onHead answers with a Body
 * @property {(bytes: Buffer) => void} onBody
 * @property {(trailers: string[]) => void} onComplete
 */

/** @param {string} code @param {string} reason */
function parseError(code, reason) {
  return Object.assign(new Error(`Parse Error: ${reason}`), { bytesParsed: 0, code: `HPE_${code}`, reason });
}

/** The reasons for what http-parser-js refuses by itself. @type {Record<string, string>} */
const REASONS = {
  INVALID_CHUNK_SIZE: 'Invalid character in chunk size',
  INVALID_CONTENT_LENGTH: 'Invalid character in Content-Length',
  LF_EXPECTED: 'Missing expected LF after header value',
  STRICT: 'Expected LF after chunk data',
};

class MessageParser extends HTTPParser {
  /**
   * @param {'REQUEST' | 'RESPONSE'} type
   * @param {Listener} listener
   * @param {{maxHeaderSize?: number, insecureHTTPParser?: boolean}} options
   */
  constructor(type, listener, { maxHeaderSize, insecureHTTPParser }) {
    super(type);
    this.listener = listener;
    this.headLimit = maxHeaderSize || MAX_HEADER_SIZE;
    this.lenient = Boolean(insecureHTTPParser);
    /** The name of the method that takes the next bytes. @type {string} */
    this.state = `${type}_LINE`;
    this.inMessage = false;
    /** @type {any} */
    this.chunk = null;
    this.offset = this.end = this.headBytes = 0;
    this.sawLastMessage = this.inChunkEnd = false;
    /** The input from `textStart` on, as far as it has been decoded. */
    this.text = '';
    this.textStart = 0;
    /** Set by a listener: parse() returns as soon as it can. */
    this.halted = false;
    /** @type {Error | null} */
    this.failure = null;
  }

  /**
   * @param {Buffer} bytes
   * @returns {number | Error} how many bytes were used
   */
  parse(bytes) {
    this.chunk = bytes;
    this.end = bytes.length;
    this.offset = this.textStart = 0;
    this.text = '';
    this.halted = false;
    try {
      while (!this.failure && !this.halted && this.offset < this.end) {
        if (!this.inMessage && !this.beginMessage()) continue;
        if (this[this.state]()) break;
      }
    } catch (/** @type {any} */ error) {
      if (this.isUserCall) {
        this.failure = parseError('JS_EXCEPTION', 'JS Exception');
        throw error;
      }
      const code = error.code?.slice('HPE_'.length) ?? 'STRICT';
      this.failure = error.reason ? error : parseError(code, REASONS[code]);
    }
    return this.failure ? Object.assign(this.failure, { bytesParsed: this.offset, rawPacket: bytes }) : this.offset;
  }

  /** The peer has sent all. @returns {Error | undefined} */
  endOfInput() {
    if (this.failure || !this.inMessage) return undefined;
    if (this.state !== 'BODY_RAW')
      return Object.assign(parseError('INVALID_EOF_STATE', 'Invalid EOF state'), { message: 'Parse Error' });
    this.nextRequest();
    return undefined;
  }

  /** Skips what lies between messages. False if that took any bytes. */
  beginMessage() {
    const byte = this.chunk[this.offset];
    if (byte === 0x0d || byte === 0x0a) {
      this.offset++;
      return false;
    }
    if (this.sawLastMessage) {
      if (versions.newerParser) throw parseError('CLOSED_CONNECTION', 'Data after `Connection: close`');
      this.offset = this.end;
      return false;
    }
    this.inMessage = true;
    this.headBytes = 0;
    this.listener.onBegin?.();
    return true;
  }

  /** What has come of this line, with its ending. Bytes are decoded many lines at a time, which is far quicker. */
  restOfLine() {
    const start = this.offset - this.textStart;
    const newline = this.text.indexOf('\n', start);
    if (newline >= 0) return this.text.slice(start, newline + 1);
    const lineEnd = this.chunk.indexOf(0x0a, this.offset) + 1;
    this.textStart = this.offset;
    this.text = this.chunk.toString('latin1', this.offset, lineEnd ? lineEnd + DECODED_AHEAD : this.end);
    return lineEnd ? this.text.slice(0, lineEnd - this.offset) : this.text;
  }

  /** @returns {string | undefined} */
  consumeLine() {
    const rest = this.restOfLine();
    /** @type {string} */
    const line = this.line + rest;
    this.offset += rest.length;
    this.line = line[line.length - 1] === '\n' ? '' : line;
    if (this.line) return undefined;
    this.hadReturn = line[line.length - 2] === '\r';
    return line.slice(0, this.hadReturn ? -2 : -1);
  }

  // llhttp refuses a first line at its first wrong byte, without waiting for the line's end.
  REQUEST_LINE() {
    const text = this.line + this.restOfLine();
    const { 1: method, 2: url = '/', 3: version = 'HTTP/' } = /** @type {string[]} */ (FIRST_WORDS.exec(text));
    if (text === method ? !METHODS.some((known) => known.startsWith(method)) : !METHODS.includes(method)) {
      throw parseError('INVALID_METHOD', 'Invalid method encountered');
    }
    const urlIsWhole = text.length > method.length + url.length + 1;
    if (urlIsWhole && method !== 'CONNECT' && !/^([/*]|[a-z]+:)/i.test(url))
      throw parseError('INVALID_URL', 'Invalid characters in url');
    checkProtocol(version);
    this.countHeadBytes(url.length, false);
    if (text.endsWith('\n')) {
      if (!/^HTTP\/(0\.9|1\.[01]|2\.0)\r?\n$/.test(version))
        throw parseError('INVALID_VERSION', 'Invalid HTTP version');
      if (versions.newerParser && !text.endsWith('\r\n'))
        throw parseError('INVALID_VERSION', 'Expected CRLF after version');
      this.countHeadBytes(url.length, true);
    }
    super.REQUEST_LINE();
  }

  RESPONSE_LINE() {
    const text = this.line + this.restOfLine();
    checkProtocol(text);
    const line = this.consumeLine();
    if (line === undefined) return;
    Object.assign(this.info, parseStatusLine(line));
    this.state = 'HEADER';
  }

  /** @param {number} count @param {boolean} keep */
  countHeadBytes(count, keep) {
    if (this.headBytes + count >= this.headLimit) throw parseError('HEADER_OVERFLOW', 'Header overflow');
    if (keep) this.headBytes += count;
  }

  /** Lawful lines that are decoded already need not be cut out one by one. */
  takeWholeFields() {
    NEXT_FIELD.lastIndex = this.offset - this.textStart;
    for (let field; (field = NEXT_FIELD.exec(this.text)); ) {
      const { length } = field[0];
      this.offset += length;
      this.countHeadBytes(length - ': \r\n'.length, true);
      addField(this.info.headers, field);
    }
  }

  HEADER() {
    if (!this.line && !this.lenient) this.takeWholeFields();
    if (this.offset === this.end) return false;
    const stop = super.HEADER();
    if (this.line) this.countHeadBytes(this.line.length, false);
    return stop;
  }

  BODY_CHUNKHEAD() {
    const digit = String.fromCharCode(this.chunk[this.offset]);
    if (!this.line && !/[\da-f]/i.test(digit)) throw parseError('INVALID_CHUNK_SIZE', REASONS.INVALID_CHUNK_SIZE);
    super.BODY_CHUNKHEAD();
  }

  /** The CRLF after a chunk's data. The older llhttp skips two bytes without a look. */
  BODY_CHUNKEMPTYLINE() {
    const byte = this.chunk[this.offset];
    const isFirst = !this.inChunkEnd;
    const isBare = versions.newerParser && isFirst && byte === 0x0a;
    if (versions.newerParser && !this.lenient) {
      if (isBare) throw parseError('CR_EXPECTED', 'Missing expected CR after chunk data');
      if (byte !== (isFirst ? 0x0d : 0x0a)) throw parseError('STRICT', REASONS.STRICT);
    }
    const isAbsent = versions.newerParser && byte !== 0x0a && !(isFirst && byte === 0x0d);
    if (!isAbsent) this.offset++;
    this.inChunkEnd = isFirst && !isBare && !isAbsent;
    if (!this.inChunkEnd) this.state = 'BODY_CHUNKHEAD';
  }

  /** @param {string} line @param {string[]} fields */
  parseHeader(line, fields) {
    this.countHeadBytes(line.length - ': '.length, true);
    if (this.lenient) return super.parseHeader(line, fields);
    if (!this.hadReturn) throw bareNewline();
    const field = FIELD.exec(line);
    if (!field) {
      const nameIsLegal = FIELD.test(line.slice(0, line.indexOf(':') + 1));
      throw parseError('INVALID_HEADER_TOKEN', nameIsLegal ? 'Invalid header value char' : 'Invalid header token');
    }
    return addField(fields, field);
  }

  /** @param {any} head */
  [HTTPParser.kOnHeadersComplete](head) {
    if (this.type === 'REQUEST') head.method = HTTPParser.methods[head.method];
    // The last coding decides: http-parser-js knows only a bare "chunked".
    const codings = valueOf(head.headers, 'transfer-encoding');
    this.isChunked = codings !== undefined && /(^|,)\s*chunked$/i.test(codings);
    const isInterim = head.statusCode >= 100 && head.statusCode < 200;
    const bodiless = isInterim || head.statusCode === 204 || head.statusCode === 304;
    if (bodiless) Object.assign(this, { body_bytes: 0, isChunked: false });
    head.shouldKeepAlive = this.shouldKeepAlive();
    const answer = this.listener.onHead(head);
    this.sawLastMessage = !head.shouldKeepAlive && !this.lenient && !isInterim;
    if (head.method && codings !== undefined && !this.isChunked) throw this.refuseCoding();
    head.upgrade = answer === Body.OTHER_PROTOCOL;
    return answer;
  }

  refuseCoding() {
    this.isUserCall = false;
    return parseError('INVALID_TRANSFER_ENCODING', 'Request has invalid `Transfer-Encoding`');
  }

  /** @param {Buffer} bytes */
  [HTTPParser.kOnBody](bytes) {
    this.listener.onBody(bytes);
  }

  [HTTPParser.kOnMessageComplete]() {
    this.inMessage = false;
    this.listener.onComplete(this.trailers);
  }
}

/** @param {string} text as much of it as has come */
function checkProtocol(text) {
  if ('HTTP/'.startsWith(text.slice(0, 5))) return;
  throw parseError('INVALID_CONSTANT', versions.newerParser ? 'Expected HTTP/, RTSP/ or ICE/' : 'Expected HTTP/');
}

/** The older llhttp takes any number of digits, even none. @param {string} line */
function parseStatusLine(line) {
  const parts = (versions.newerParser ? /^HTTP\/(\d)\.(\d) (\d{3})(.*)/s : /^HTTP\/(\d)\.(\d) (\d*)(.*)/s).exec(line);
  if (!parts) throw parseError('INVALID_STATUS', 'Invalid status code');
  const { 1: major, 2: minor, 3: digits, 4: rest } = parts;
  if (Number(digits) > 999) throw parseError('INVALID_STATUS', 'Response overflow');
  if (rest && rest[0] !== ' ') throw parseError('INVALID_STATUS', 'Invalid response status');
  return { versionMajor: +major, versionMinor: +minor, statusCode: +digits, statusMessage: rest.slice(1) };
}

function bareNewline() {
  if (versions.newerParser) return parseError('CR_EXPECTED', 'Missing expected CR after header value');
  return parseError('INVALID_HEADER_TOKEN', 'Invalid header value char');
}

/** @param {string[]} fields @param {RegExpExecArray} field */
function addField(fields, { 1: name, 2: value = '' }) {
  if (name.length === 14 || name.length === 17) checkFraming(name.toLowerCase(), fields);
  fields.push(name, value);
}

/** The last value of a field. @param {string[]} fields @param {string} key */
function valueOf(fields, key) {
  for (let i = fields.length - 2; i >= 0; i -= 2) {
    if (fields[i].length === key.length && fields[i].toLowerCase() === key) return fields[i + 1];
  }
  return undefined;
}

/** A message may say where it ends in one way only. @param {string} key @param {string[]} earlier */
function checkFraming(key, earlier) {
  const hasLength = valueOf(earlier, 'content-length') !== undefined;
  if (key === 'content-length' && hasLength) throw parseError('UNEXPECTED_CONTENT_LENGTH', 'Duplicate Content-Length');
  const codingFollows = key === 'transfer-encoding' && hasLength;
  const lengthFollows = key === 'content-length' && valueOf(earlier, 'transfer-encoding') !== undefined;
  if (codingFollows && versions.newerParser) {
    throw parseError('INVALID_TRANSFER_ENCODING', "Transfer-Encoding can't be present with Content-Length");
  }
  if (codingFollows || lengthFollows) {
    const code = versions.newerParser ? 'INVALID_CONTENT_LENGTH' : 'UNEXPECTED_CONTENT_LENGTH';
    throw parseError(code, "Content-Length can't be present with Transfer-Encoding");
  }
}

module.exports = { MessageParser, Body, METHODS, MAX_HEADER_SIZE };
