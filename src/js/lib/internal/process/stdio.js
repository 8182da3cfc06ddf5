// The standard streams, as they are when output goes to a pipe and input comes from a file.
// Writes complete at once, so the two for output need little of Writable and do not load it.
'use strict';

const output = require('binding/output');
const { nextTick } = require('binding/timers');
const EventEmitter = require('events');

/** Callbacks that wait for one tick. @typedef {{callback: Function, count: number, size: number}} Batch */

class StandardStream extends EventEmitter {
  writable = true;
  writableEnded = false;
  writableLength = 0;
  writableNeedDrain = false;
  destroyed = false;
  _isStdio = true;
  /** @type {Batch | undefined} */
  #batch;

  /** @param {number} fd */
  constructor(fd) {
    super();
    this.fd = fd;
    output.watchStream(fd, this, this.write);
  }

  /** @param {any} chunk @param {any} [encoding] @param {any} [callback] */
  write(chunk, encoding, callback) {
    if (typeof encoding === 'function') [encoding, callback] = [undefined, encoding];
    if (chunk === null) throw new (require('internal/errors').codes.ERR_STREAM_NULL_VALUES)();
    if (typeof chunk !== 'string' && !(chunk instanceof Uint8Array)) {
      require('internal/validators').wrongType('chunk', ['string', 'Buffer', 'TypedArray', 'DataView'], chunk);
    }
    const isEncoded = typeof chunk === 'string' && encoding && encoding !== 'utf8';
    const sizeBefore = output.bytesWritten(this.fd);
    output.write(this.fd, isEncoded ? require('buffer').Buffer.from(chunk, encoding) : chunk);
    if (typeof callback === 'function') this.#callBack(callback, sizeBefore);
    return true;
  }

  /** Writes in a row with the same callback share one tick. @param {Function} callback @param {number} sizeBefore */
  #callBack(callback, sizeBefore) {
    let batch = this.#batch;
    if (batch?.callback !== callback || batch.size !== sizeBefore) {
      batch = this.#batch = { callback, count: 0, size: 0 };
      nextTick(this.#afterWrite.bind(this), batch);
    }
    batch.count++;
    batch.size = output.bytesWritten(this.fd);
  }

  /** @param {Batch} batch */
  #afterWrite({ callback, count }) {
    this.#batch = undefined;
    for (let i = 0; i < count; i++) callback(null);
  }

  /** @param {any} [chunk] @param {any} [encoding] @param {any} [callback] */
  end(chunk, encoding, callback) {
    const done = [chunk, encoding, callback].find((argument) => typeof argument === 'function');
    if (chunk !== undefined && chunk !== null && chunk !== done)
      this.write(chunk, encoding === done ? undefined : encoding);
    if (done) this.once('finish', done);
    nextTick(() => {
      this.emit('finish');
      this.destroy();
    });
    return this;
  }

  /** The descriptor stays open, as in Node. */
  destroy() {
    nextTick(() => this.emit('close'));
    return this;
  }

  cork() {
    require('internal/refuse').refuse('cork() of a standard stream');
  }

  uncork() {}

  setDefaultEncoding() {
    return this;
  }
}

module.exports = {
  stdout: new StandardStream(1),
  stderr: new StandardStream(2),
  get stdin() {
    return require('fs').createReadStream('', { fd: 0, autoClose: false });
  },
};
