// Streams, from readable-stream: npm/readable-stream/edits.js has what differs between versions of Node.
'use strict';

const parts = require('npm/readable-stream');
const profile = require('internal/profile');
const { Buffer } = require('buffer');
const { lazy } = require('internal/lazy');

const { Stream } = parts.legacy();
module.exports = Stream;
// Set first: the parts read them from Stream.
Stream._isUint8Array = Stream._isArrayBufferView = profile.newerStreams
  ? ArrayBuffer.isView
  : (/** @type {unknown} */ value) => value instanceof Uint8Array;
Stream._uint8ArrayToBuffer = (/** @type {Uint8Array} */ view) =>
  Buffer.from(view.buffer, view.byteOffset, view.byteLength);

const Readable = parts.readable();
const Writable = parts.writable();
const Duplex = parts.duplex();
const { isDestroyed, isDisturbed, isErrored, isReadable, isWritable } = parts.utils();
const { getDefaultHighWaterMark, setDefaultHighWaterMark } = parts.state();
if (profile.newerStreams) setDefaultHighWaterMark(false, 64 * 1024);

Object.assign(Stream, {
  isDestroyed,
  isDisturbed,
  isErrored,
  isReadable,
  isWritable,
  Stream,
  Readable,
  Writable,
  Duplex,
  Transform: parts.transform(),
  PassThrough: parts.passThrough(),
  duplexPair: (/** @type {object} */ options) => require('internal/stream/pair')(options),
  pipeline: (/** @type {unknown[]} */ ...streams) => parts.pipeline().pipeline(...streams),
  compose: (/** @type {unknown[]} */ ...streams) => parts.compose()(...streams),
  addAbortSignal: parts.abort().addAbortSignal,
  finished: parts.finished(),
  destroy: parts.destroy().destroyer,
  getDefaultHighWaterMark,
  setDefaultHighWaterMark,
});

lazy(Stream, ['promises'], () => ({ promises: require('stream/promises') }));
for (const name of ['pipeline', 'finished']) {
  Object.defineProperty(Stream[name], Symbol.for('nodejs.util.promisify.custom'), { get: () => Stream.promises[name] });
}

/** @param {string} name @param {(...args: any[]) => unknown} value */
const addOperator = (name, value) =>
  Object.defineProperty(Readable.prototype, name, { value, writable: true, configurable: true });
for (const name of ['drop', 'filter', 'flatMap', 'map', 'take']) {
  addOperator(
    name,
    /** @this {unknown} */ function (...args) {
      return Readable.from(parts.operators().streamReturningOperators[name].apply(this, args));
    },
  );
}
for (const name of ['every', 'find', 'forEach', 'reduce', 'some', 'toArray']) {
  addOperator(
    name,
    /** @this {unknown} */ function (...args) {
      return parts.operators().promiseReturningOperators[name].apply(this, args);
    },
  );
}
addOperator(
  'compose',
  /** @this {unknown} */ function (...args) {
    const composed = parts.operators().streamReturningOperators.compose.apply(this, args);
    return profile.guardedStreams ? composed : Readable.from(composed);
  },
);

for (const kind of [Readable, Writable, Duplex]) {
  for (const way of ['fromWeb', 'toWeb']) {
    kind[way] = (/** @type {unknown} */ stream, /** @type {object} */ options) =>
      require('internal/stream/web')[kind.name][way](stream, options);
  }
}
