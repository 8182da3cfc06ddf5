// stream.duplexPair: what is written to one side is read from the other.
'use strict';

const { Duplex } = require('stream');

/** @param {object} [options] */
module.exports = function duplexPair(options) {
  /** The callback of the write that each side has not read yet. @type {((() => void) | undefined)[]} */
  const unread = [];
  /** @type {any[]} */
  const sides = [0, 1].map(
    (own) =>
      new Duplex({
        ...options,
        read() {
          const done = unread[own];
          unread[own] = undefined;
          done?.();
        },
        /** @param {any} chunk @param {string} encoding @param {() => void} done */
        write(chunk, encoding, done) {
          if (chunk.length === 0) {
            process.nextTick(done);
            return;
          }
          sides[1 - own].push(chunk);
          unread[1 - own] = done;
        },
        /** @param {() => void} done */
        final(done) {
          sides[1 - own].on('end', done).push(null);
        },
      }),
  );
  return sides;
};
