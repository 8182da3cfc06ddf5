// Feeds undici's HTTP/1 client from our parser. Like llhttp, it stops where a callback says so, and goes on later.
'use strict';

const { Buffer } = require('buffer');
const { MessageParser, Body } = require('internal/http/parser');

const kFeeder = Symbol('feeder');

/** The listener of a MessageParser. Each of undici's callbacks answers with one of llhttp's codes. */
class Feeder {
  /** @param {any} client undici's Parser @param {Record<string, any>} codes */
  constructor(client, codes) {
    this.client = client;
    this.codes = codes;
    this.parser = new MessageParser('RESPONSE', this, { maxHeaderSize: Infinity });
    this.status = codes.OK;
    /** @type {string[] | null} the trailers of a message whose end was reached while stopped */
    this.lateTrailers = null;
  }

  /** @param {Buffer} bytes @returns {number | Error} how many were used */
  feed(bytes) {
    const { lateTrailers } = this;
    this.status = this.codes.OK;
    this.lateTrailers = null;
    if (lateTrailers) this.onComplete(lateTrailers);
    return this.status === this.codes.OK ? this.parser.parse(bytes) : 0;
  }

  /** @param {number} status */
  heed(status) {
    if (status === this.codes.OK) return;
    this.status = status;
    this.parser.halted = true;
  }

  /** @param {string[]} fields */
  passFields(fields) {
    fields.forEach((text, i) => this.client[i % 2 ? 'onHeaderValue' : 'onHeaderField'](Buffer.from(text, 'latin1')));
  }

  onBegin() {
    this.heed(this.client.onMessageBegin());
  }

  /** @param {import('../http/parser').Head} head */
  onHead({ statusMessage = '', headers, statusCode, upgrade, shouldKeepAlive }) {
    this.client.onStatus(Buffer.from(statusMessage, 'latin1'));
    this.passFields(headers);
    const answer = this.client.onHeadersComplete(statusCode, upgrade, shouldKeepAlive);
    if (answer === Body.OTHER_PROTOCOL) this.heed(this.codes.PAUSED_UPGRADE);
    if (answer === Body.ABSENT || answer === Body.OTHER_PROTOCOL) return answer;
    this.heed(answer);
    return Body.EXPECTED;
  }

  /** @param {Buffer} bytes */
  onBody(bytes) {
    this.heed(this.client.onBody(bytes));
  }

  /** @param {string[]} trailers */
  onComplete(trailers) {
    if (this.status !== this.codes.OK) {
      this.lateTrailers = trailers;
      return;
    }
    this.passFields(trailers);
    this.heed(this.client.onMessageComplete());
  }
}

/**
 * Replaces the one method of undici's Parser that runs llhttp, and returns what stands for the rest of llhttp.
 * @param {any} Parser @param {Record<string, any>} codes @param {any} HTTPParserError
 */
function install(Parser, codes, HTTPParserError) {
  /** @this {any} @param {Buffer} bytes */
  Parser.prototype.execute = function execute(bytes) {
    const feeder = (this[kFeeder] ??= new Feeder(this, codes));
    try {
      const used = feeder.feed(bytes);
      if (typeof used !== 'number') {
        const message = `Response does not match the HTTP/1.1 protocol (${used.reason})`;
        throw new HTTPParserError(message, used.code.slice('HPE_'.length), bytes.subarray(used.bytesParsed));
      }
      if (feeder.status === codes.PAUSED_UPGRADE) {
        this.onUpgrade(bytes.subarray(used));
      } else if (feeder.status === codes.PAUSED) {
        this.paused = true;
        this.socket.unshift(bytes.subarray(used));
      } else if (feeder.status !== codes.OK) {
        throw new HTTPParserError('Response does not match the HTTP/1.1 protocol', 'USER', bytes.subarray(used));
      }
    } catch (error) {
      this.socket.destroy(error);
    }
  };
  return { exports: { llhttp_alloc: () => kFeeder, llhttp_resume() {}, llhttp_free() {} } };
}

module.exports = { install };
