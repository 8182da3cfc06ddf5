// zlib's streams. Each write takes a trip, and one more each time that it fills the output chunk.
'use strict';

const binding = require('binding/zlib');
const { trip } = require('binding/pool');
const { Transform, finished } = require('stream');
const { refuseRest } = require('internal/refuse');
const { FORMATS, constants, readOptions, zlibError } = require('internal/zlib/settings');

const STATE = Symbol('state');
/** Marks an empty chunk that stands for a call of flush(). */
const FLUSH = Symbol('flush');

/** @typedef {(error?: any) => void} Callback */

/** @param {any} stream @param {Uint8Array} input @param {number} flush @param {Callback} callback */
function convert(stream, input, flush, callback, isLater = false) {
  const state = stream[STATE];
  const done = () => {
    if (stream.destroyed) return callback();
    const [status, made, left] = binding.step(state.codec, flush, input, state.room);
    if (status) return void stream.destroy(zlibError(status, made));
    stream.bytesWritten += input.length - left;
    const isFull = made.byteLength === state.room;
    state.room = isFull ? state.chunkSize : state.room - made.byteLength;
    const mayGoOn = made.byteLength === 0 || stream.push(Buffer.from(made));
    if (isFull && !stream.destroyed) {
      const goOn = () => convert(stream, input.subarray(input.length - left), flush, callback, true);
      return mayGoOn ? goOn() : void (state.whenRead = goOn);
    }
    // What follows the end of the compressed data is dropped.
    if (left > 0 && !stream.destroyed) stream.push(null);
    return callback();
  };
  trip(state.what, done, undefined, isLater);
}

/** @type {ThisType<any> & Record<string, any>} */
const shared = {
  /** @param {any} chunk @param {string} encoding @param {Callback} callback */
  _transform(chunk, encoding, callback) {
    const isLast = this.writableEnded && this.writableLength === chunk.byteLength;
    convert(this, chunk, isLast ? this[STATE].finishFlush : (chunk[FLUSH] ?? this[STATE].flush), callback);
  },

  /** @param {Callback} callback */
  _flush(callback) {
    convert(this, Buffer.alloc(0), this[STATE].finishFlush, callback, true);
  },

  // With this, 'finish' does not wait for the last trip.
  /** @param {Callback} callback */
  _final(callback) {
    callback();
  },

  /** @param {number} size */
  _read(size) {
    const goOn = this[STATE].whenRead;
    this[STATE].whenRead = undefined;
    goOn?.();
    Transform.prototype._read.call(this, size);
  },

  /** @param {any} error @param {Callback} callback */
  _destroy(error, callback) {
    this[STATE].codec = null;
    callback(error);
  },

  /** @param {any} kind @param {Callback} [callback] */
  flush(kind = constants.Z_FULL_FLUSH, callback = undefined) {
    if (typeof kind === 'function') [kind, callback] = [constants.Z_FULL_FLUSH, kind];
    if (!this.writableEnded) this.write(Object.assign(Buffer.alloc(0), { [FLUSH]: kind }), '', callback);
    else if (callback && this.writableFinished) process.nextTick(callback);
    else if (callback) this.once('end', callback);
  },

  reset() {
    this[STATE].codec = binding.open(this[STATE].settings, this[STATE].dictionary);
  },

  /** @param {Callback} [callback] */
  close(callback) {
    if (callback) finished(this, callback);
    this.destroy();
  },
};
refuseRest(shared, 'zlib stream', ['params', '_processChunk']);
Object.setPrototypeOf(shared, Transform.prototype);

/** @type {Record<string, any>} */
const classes = {};
for (const format in FORMATS) {
  /** @this {any} @param {any} options @returns {any} */
  const Class = function (options) {
    /** @type {any} */
    const self = this instanceof Class ? this : Object.create(Class.prototype);
    const state = readOptions(format, options);
    Transform.call(self, {
      ...options,
      flush: undefined,
      encoding: null,
      objectMode: false,
      writableObjectMode: false,
    });
    const what = `zlib.${format[0].toLowerCase()}${format.slice(1)}`;
    Object.defineProperty(self, STATE, { value: { ...state, what, room: state.chunkSize } });
    self.bytesWritten = 0;
    self.reset();
    return self;
  };
  Object.setPrototypeOf(Class.prototype, shared);
  classes[format] = Object.setPrototypeOf(Object.defineProperty(Class, 'name', { value: format }), Transform);
}

module.exports = classes;
