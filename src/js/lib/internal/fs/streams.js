// fs.ReadStream and fs.WriteStream. They go through the public fs, so that patches to it apply.
'use strict';

const fs = require('fs');
const { Readable, Writable, finished } = require('stream');
const check = require('internal/validators');
const { toDescriptor, toOptions, toPath } = require('internal/fs/arguments');

const FS = Symbol('fs');
const AFTER_CALL = Symbol('afterCall');
const FLUSHES = Symbol('flushes');
const READ_SIZE = 64 * 1024;

/** @typedef {(error?: any, ...values: any[]) => void} Callback */

/** The calls of a FileHandle, in the shape of fs's. @param {any} handle */
function handleCalls(handle) {
  /** @param {string} name */
  const adapt =
    (name) =>
    (/** @type {any[]} */ ...args) => {
      const callback = args.pop();
      handle[name](...args.slice(1)).then(
        (/** @type {any} */ result) => callback(null, result?.bytesRead ?? result?.bytesWritten, args[1]),
        callback,
      );
    };
  return {
    read: adapt('read'),
    write: adapt('write'),
    writev: adapt('writev'),
    fsync: adapt('sync'),
    close: adapt('close'),
  };
}

/** @param {any} stream @param {unknown} path @param {Record<string, any>} options @param {string} usualFlags */
function setUp(stream, path, options, usualFlags) {
  const { fd, flags = usualFlags, mode = 0o666, start, autoClose = true } = options;
  stream[FS] = options.fs ?? fs;
  if (fd === undefined || fd === null) {
    const text = toPath(path);
    Object.assign(stream, { fd: null, path: path instanceof Uint8Array ? path : text, flags, mode });
  } else if (typeof fd === 'object') {
    stream.fd = fd.fd;
    stream[FS] = handleCalls(fd);
    fd.on('close', () => stream.close());
  } else {
    stream.fd = toDescriptor(fd);
  }
  if (start !== undefined) check.validateInteger(start, 'start', 0);
  stream.start = stream.pos = start;
  stream[AFTER_CALL] = null;
  options.autoDestroy = autoClose;
}

function builtInOpen() {}

/** An `open` of a subclass reports by emitting. @param {any} stream @param {Callback} callback */
function openByOverride(stream, callback) {
  const emit = stream.emit;
  stream.emit = function (/** @type {string} */ name, /** @type {any[]} */ ...args) {
    if (name === 'open' || name === 'error') {
      stream.emit = emit;
      if (name === 'error') return callback(args[0]);
      callback();
    }
    return emit.call(this, name, ...args);
  };
  stream.open();
}

/** Marks a read or write as out: the file stays open until `done` has been called. @param {any} stream @param {Callback} done @param {Callback} [instead] if the stream is destroyed by then */
function whileOpen(stream, done, instead) {
  stream[AFTER_CALL] = [];
  return (/** @type {any} */ error, /** @type {any[]} */ ...values) => {
    const waiting = stream[AFTER_CALL];
    stream[AFTER_CALL] = null;
    if (!stream.destroyed) return done(error, ...values);
    instead?.(error);
    for (const close of waiting) close(error);
  };
}

/** @type {ThisType<any> & Record<string, any>} */
const shared = {
  open: builtInOpen,

  /** @param {Callback} callback */
  _construct(callback) {
    if (typeof this.fd === 'number') return callback();
    if (this.open !== builtInOpen) return openByOverride(this, callback);
    this[FS].open(this.path, this.flags, this.mode, (/** @type {any} */ error, /** @type {number} */ fd) => {
      if (error) return callback(error);
      this.fd = fd;
      callback();
      this.emit('open', fd);
      this.emit('ready');
    });
  },

  /** @param {any} cause @param {Callback} callback */
  _destroy(cause, callback) {
    /** @param {any} [earlier] */
    const close = (earlier) => {
      const fd = this.fd;
      this.fd = null;
      this[FS].close(fd, (/** @type {any} */ error) => callback(error || cause || earlier));
    };
    if (typeof this.fd !== 'number') callback(cause);
    else if (this[AFTER_CALL]) this[AFTER_CALL].push(close);
    else if (this[FLUSHES]) this[FS].fsync(this.fd, close);
    else close();
  },

  get pending() {
    return this.fd === null;
  },

  get autoClose() {
    return (this._readableState ?? this._writableState).autoDestroy;
  },

  set autoClose(value) {
    (this._readableState ?? this._writableState).autoDestroy = value;
  },
};

/** @param {Function} Class @param {Function} Base @param {ThisType<any> & Record<string, any>} methods */
function define(Class, Base, methods) {
  Object.setPrototypeOf(Class, Base);
  Object.setPrototypeOf(Class.prototype, Base.prototype);
  Object.assign(Object.defineProperties(Class.prototype, Object.getOwnPropertyDescriptors(shared)), methods);
}

/** @this {any} @param {unknown} path @param {unknown} given @returns {any} */
function ReadStream(path, given) {
  if (!(this instanceof ReadStream)) return Reflect.construct(ReadStream, [path, given]);
  const self = /** @type {any} */ (this);
  /** @type {Record<string, any>} */
  const options = { ...toOptions(given) };
  options.highWaterMark ??= READ_SIZE;
  setUp(self, path, options, 'r');
  const { start = 0, end = Infinity } = options;
  if (end !== Infinity) check.validateInteger(end, 'end', 0);
  if (start > end) check.outOfRange('start', `<= "end" (here: ${end})`, start);
  Object.assign(self, { end, bytesRead: 0 });
  Readable.call(self, options);
}

define(ReadStream, Readable, {
  /** @param {number} wanted */
  _read(wanted) {
    const size = Math.min(wanted, this.end + 1 - (this.pos ?? this.bytesRead));
    if (size <= 0) return void this.push(null);
    const buffer = Buffer.allocUnsafeSlow(size);
    /** @type {Callback} */
    const done = (error, count) => {
      if (error) return this.autoClose ? this.destroy(error) : this.emit('error', error);
      this.bytesRead += count;
      if (this.pos !== undefined) this.pos += count;
      return this.push(count === 0 ? null : count === size ? buffer : Buffer.from(buffer.subarray(0, count)));
    };
    this[FS].read(this.fd, buffer, 0, size, this.pos, whileOpen(this, done));
  },

  /** @param {Callback} [callback] */
  close(callback) {
    if (typeof callback === 'function') finished(this, callback);
    this.destroy();
  },
});

/** @this {any} @param {unknown} path @param {unknown} given @returns {any} */
function WriteStream(path, given) {
  if (!(this instanceof WriteStream)) return Reflect.construct(WriteStream, [path, given]);
  const self = /** @type {any} */ (this);
  /** @type {Record<string, any>} */
  const options = { ...toOptions(given), decodeStrings: true };
  setUp(self, path, options, 'w');
  self[FLUSHES] = options.flush;
  self.bytesWritten = 0;
  Writable.call(self, options);
  if (options.encoding) self.setDefaultEncoding(options.encoding);
}

/** @param {any} stream @param {number} size @param {Callback} callback @returns {[number | undefined, Callback]} where to write, and what to call then */
function beginWrite(stream, size, callback) {
  const position = stream.pos;
  if (position !== undefined) stream.pos += size;
  /** @type {Callback} */
  const done = (error, count) => {
    if (!error) stream.bytesWritten += count;
    callback(error ?? undefined);
  };
  const destroyed = (/** @type {any} */ error) =>
    callback(error ?? new (require('internal/errors').codes.ERR_STREAM_DESTROYED)('write'));
  return [position, whileOpen(stream, done, destroyed)];
}

define(WriteStream, Writable, {
  /** @param {Buffer} chunk @param {string} encoding @param {Callback} callback */
  _write(chunk, encoding, callback) {
    this[FS].write(this.fd, chunk, 0, chunk.length, ...beginWrite(this, chunk.length, callback));
  },

  /** @param {{ chunk: Buffer }[]} writes @param {Callback} callback */
  _writev(writes, callback) {
    const chunks = writes.map(({ chunk }) => chunk);
    if (!this[FS].writev) return this._write(Buffer.concat(chunks), 'buffer', callback);
    const size = chunks.reduce((sum, chunk) => sum + chunk.length, 0);
    return this[FS].writev(this.fd, chunks, ...beginWrite(this, size, callback));
  },

  /** @param {Callback} [callback] */
  close(callback) {
    if (callback && this.closed) return process.nextTick(callback);
    if (callback) this.on('close', callback);
    if (!this.autoClose) this.on('finish', this.destroy);
    this.end();
  },

  destroySoon: Writable.prototype.end,
});

module.exports = { ReadStream, WriteStream, FileReadStream: ReadStream, FileWriteStream: WriteStream };
