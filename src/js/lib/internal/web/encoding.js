// TextEncoder, TextDecoder, atob and btoa.
'use strict';

const { Buffer, isUtf8 } = require('buffer');
const { StringDecoder } = require('string_decoder');
const { defineInterface } = require('internal/web/interface');
const { validateString, wrongType } = require('internal/validators');

class TextEncoder {
  get encoding() {
    return 'utf-8';
  }

  encode(text = '') {
    return new Uint8Array(Buffer.from(`${text}`).buffer);
  }

  /** @param {string} text @param {Uint8Array} target */
  encodeInto(text, target) {
    validateString(text, 'src');
    if (!(target instanceof Uint8Array)) wrongType('dest', 'Uint8Array', target);
    const bytes = Buffer.from(target.buffer, target.byteOffset, target.length);
    const written = bytes.write(text);
    return { read: bytes.toString('utf8', 0, written).length, written };
  }
}

/** @type {Record<string, RegExp>} */
const LABELS = {
  'utf-8': /^(unicode-1-1-)?utf-?8$/,
  'utf-16le': /^(utf-16(le)?|ucs-2|unicode)$/,
  'windows-1252': /^(windows-1252|cp1252|latin1|l1|iso-?8859-1|(us-)?ascii)$/,
};
/** The labels of the other encodings that Node has. */
const OTHER_LABELS = /^(utf-16be|iso|windows-|cp|latin|gb|big5|euc-|shift|sjis|koi8|ibm|mac|x-)/;
/** What windows-1252 has from 0x80 on, where Latin-1 has controls. */
const WINDOWS_1252 = '€\x81‚ƒ„…†‡ˆ‰Š‹Œ\x8dŽ\x8f\x90‘’“”•–—˜™š›œ\x9džŸ';

class TextDecoder {
  #encoding;
  #options;
  /** There while a stream is under way. @type {any} */
  #decoder;
  #atStart = true;
  /** With `fatal`: the bytes that have not become text yet. */
  #unchecked = Buffer.alloc(0);

  /** @param {string} [label] @param {{fatal?: boolean, ignoreBOM?: boolean}} [options] */
  constructor(label = 'utf-8', options = {}) {
    const name = `${label}`.trim().toLowerCase();
    const encoding = Object.keys(LABELS).find((each) => LABELS[each].test(name));
    if (encoding === undefined) {
      if (OTHER_LABELS.test(name)) require('internal/refuse').refuse(`TextDecoder for ${name}`);
      throw require('internal/errors').codedError(
        RangeError,
        'ERR_ENCODING_NOT_SUPPORTED',
        `The "${label}" encoding is not supported`,
      );
    }
    this.#encoding = /** @type {any} */ (encoding);
    this.#options = { fatal: !!options?.fatal, ignoreBOM: !!options?.ignoreBOM };
  }

  get encoding() {
    return this.#encoding;
  }

  get fatal() {
    return this.#options.fatal;
  }

  get ignoreBOM() {
    return this.#options.ignoreBOM;
  }

  /** @param {any} [input] @param {{stream?: boolean}} [options] */
  decode(input = new Uint8Array(0), options = {}) {
    const isView = ArrayBuffer.isView(input);
    if (!isView && !require('util/types').isAnyArrayBuffer(input)) {
      wrongType('input', ['SharedArrayBuffer', 'ArrayBuffer', 'ArrayBufferView'], input);
    }
    const bytes = isView ? Buffer.from(input.buffer, input.byteOffset, input.byteLength) : Buffer.from(input);
    if (this.#encoding === 'windows-1252') {
      return bytes
        .toString('latin1')
        .replace(/[\x80-\x9f]/g, (/** @type {string} */ c) => WINDOWS_1252[c.charCodeAt(0) - 0x80]);
    }
    this.#decoder ??= new StringDecoder(this.#encoding);
    const raw = options?.stream ? this.#decoder.write(bytes) : this.#decoder.end(bytes);
    if (this.fatal) this.#check(bytes, raw, !options?.stream);
    const text = this.#atStart && !this.ignoreBOM && raw[0] === '\ufeff' ? raw.slice(1) : raw;
    this.#atStart = !options?.stream || (this.#atStart && raw === '');
    return text.toWellFormed();
  }

  /** Sound bytes are exactly those that their text encodes to. @param {Uint8Array} bytes @param {string} text @param {boolean} last */
  #check(bytes, text, last) {
    const all = Buffer.concat([this.#unchecked, bytes]);
    const used = last ? all.length : Buffer.byteLength(text, this.#encoding);
    const sound =
      this.#encoding === 'utf-8'
        ? used <= all.length && isUtf8(all.subarray(0, used))
        : used % 2 === 0 && text.isWellFormed();
    this.#unchecked = all.subarray(sound ? used : all.length);
    if (sound) return;
    const message = `The encoded data was not valid for encoding ${this.#encoding}`;
    throw require('internal/errors').codedError(TypeError, 'ERR_ENCODING_INVALID_ENCODED_DATA', message);
  }
}

/** @param {string} message */
const badCharacter = (message) =>
  new (require('internal/web/dom_exception').DOMException)(message, 'InvalidCharacterError');

/** @param {unknown} data */
function btoa(data) {
  if (/[^\0-\xff]/.test(`${data}`)) throw badCharacter('Invalid character');
  return Buffer.from(`${data}`, 'latin1').toString('base64');
}

/** @param {unknown} data */
function atob(data) {
  let text = `${data}`.replace(/[\t\n\f\r ]/g, '');
  if (text.length % 4 === 0) text = text.replace(/==?$/, '');
  if (/[^A-Za-z0-9+/]/.test(text)) throw badCharacter('Invalid character');
  if (text.length % 4 === 1) throw badCharacter('The string to be decoded is not correctly encoded.');
  return Buffer.from(text, 'base64').toString('latin1');
}

defineInterface(TextEncoder);
defineInterface(TextDecoder, ['encoding', 'fatal', 'ignoreBOM']);

module.exports = { TextDecoder, TextEncoder, atob, btoa };
