'use strict';

const { Interface } = require('internal/readline/interface');

/** @param {any} stream @param {string} code @param {Function} [done] */
function send(stream, code, done) {
  if (stream && code) return stream.write(code, done);
  if (done) process.nextTick(done, null);
  return true;
}

/** @param {number} by @param {string} back @param {string} forward */
const move = (by, back, forward) => (by ? `\x1b[${Math.abs(by)}${by < 0 ? back : forward}` : '');

/** @type {Record<string, any> & Record<'clearLine' | 'clearScreenDown' | 'createInterface' | 'cursorTo' | 'moveCursor', (...args: any[]) => unknown>} */
module.exports = {
  Interface,
  createInterface: (...args) => Reflect.construct(Interface, args),
  clearLine: (stream, side, done) => send(stream, `\x1b[${side < 0 ? 1 : side > 0 ? 0 : 2}K`, done),
  clearScreenDown: (stream, done) => send(stream, '\x1b[0J', done),
  cursorTo: (stream, x, y, done) =>
    typeof y === 'number' ? send(stream, `\x1b[${y + 1};${x + 1}H`, done) : send(stream, `\x1b[${x + 1}G`, y ?? done),
  moveCursor: (stream, dx, dy, done) => send(stream, move(dx, 'D', 'C') + move(dy, 'A', 'B'), done),
  promises: require('readline/promises'),
};
require('internal/refuse').refuseRest(module.exports, 'readline', ['emitKeypressEvents']);
