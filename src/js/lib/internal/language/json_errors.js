// V8's words for text that JSON.parse rejects. The engine does not say where it stopped, so this reads it again.
'use strict';

const { major } = require('internal/profile');

/** How much V8 quotes on each side of a token. */
const QUOTED = 10;
const NOT_JSON = ['undefined', 'NaN', 'Infinity', '[object Object]'];

class Checker {
  at = 0;

  /** @param {string} text */
  constructor(text) {
    this.text = text;
  }

  /** @param {RegExp} sticky */
  take(sticky) {
    sticky.lastIndex = this.at;
    if (!sticky.test(this.text)) return false;
    this.at = sticky.lastIndex;
    return true;
  }

  /** Skips white space, and then the mark if that is next. @param {string} [mark] */
  skip(mark) {
    this.take(/[ \t\n\r]*/y);
    return mark !== undefined && this.text[this.at] === mark && ++this.at > 0;
  }

  /** Throws the message. Node 18 never names the problem. @param {string} [problem] @returns {never} */
  fail(problem) {
    const { text, at } = this;
    const lines = text.slice(0, at).split(/\r\n?|\n/);
    const line = major < 22 ? '' : ` (line ${lines.length} column ${lines[lines.length - 1].length + 1})`;
    if (problem && major >= 20) throw `${problem} JSON at position ${at}${line}`;
    if (at >= text.length) throw 'Unexpected end of JSON input';
    const kind = text[at] === '"' ? 'string' : /[-\d]/.test(text[at]) ? 'number' : undefined;
    if (kind || major < 20) throw `Unexpected ${kind ?? `token ${text[at]}`} in JSON at position ${at}${line}`;
    if (NOT_JSON.includes(text)) throw `"${text}" is not valid JSON`;
    const isLong = text.length > 2 * QUOTED;
    const [cutsStart, cutsEnd] = [isLong && at >= QUOTED, isLong && at < text.length - QUOTED];
    const quoted = text.slice(cutsStart ? at - QUOTED : 0, cutsEnd ? at + QUOTED : undefined);
    throw `Unexpected token '${text[at]}', ${cutsStart ? '...' : ''}"${quoted}"${cutsEnd ? '...' : ''} is not valid JSON`;
  }

  /** After its opening quote. */
  string() {
    while (!this.take(/"/y)) {
      if (this.take(/[ !#-[\]-\uffff]+|\\["\\/bfnrt]|\\u[\da-fA-F]{4}/y)) continue;
      if (this.at === this.text.length) this.fail('Unterminated string in');
      if (this.take(/\\u[\da-fA-F]*/y)) this.fail('Bad Unicode escape in');
      if (!this.take(/\\/y)) this.fail('Bad control character in string literal in');
      this.fail(this.text.charCodeAt(this.at) < 256 ? 'Bad escaped character in' : undefined);
    }
  }

  number() {
    this.take(/-/y);
    if (this.take(/0(?=\d)/y)) this.fail();
    if (!this.take(/\d+/y)) this.fail('No number after minus sign in');
    if (this.take(/\./y) && !this.take(/\d+/y)) this.fail('Unterminated fractional number in');
    if (this.take(/[eE][-+]?/y) && !this.take(/\d+/y)) this.fail('Exponent part is missing a number in');
  }

  object() {
    if (this.skip('}')) return;
    let isFirst = true;
    do {
      if (!this.skip('"')) this.fail(`Expected ${isFirst ? "property name or '}'" : 'double-quoted property name'} in`);
      this.string();
      if (!this.skip(':')) this.fail(isFirst || major >= 22 ? "Expected ':' after property name in" : undefined);
      this.value();
      isFirst = false;
    } while (this.skip(','));
    if (!this.skip('}')) this.fail("Expected ',' or '}' after property value in");
  }

  array() {
    if (this.skip(']')) return;
    do this.value();
    while (this.skip(','));
    if (!this.skip(']')) this.fail("Expected ',' or ']' after array element in");
  }

  /** @returns {void} */
  value() {
    if (this.skip('"')) return this.string();
    if (this.skip('{')) return this.object();
    if (this.skip('[')) return this.array();
    if (this.take(/(?=[-\d])/y)) return this.number();
    const word = ['true', 'false', 'null'].find((each) => each[0] === this.text[this.at]) ?? this.fail();
    for (const letter of word) {
      if (this.text[this.at] !== letter) this.fail();
      this.at++;
    }
  }
}

/** Undefined if the text is JSON. @param {string} text */
exports.jsonError = (text) => {
  const checker = new Checker(text);
  try {
    checker.value();
    checker.skip();
    if (checker.at < text.length) checker.fail('Unexpected non-whitespace character after');
  } catch (message) {
    return typeof message === 'string' ? message : undefined;
  }
};
