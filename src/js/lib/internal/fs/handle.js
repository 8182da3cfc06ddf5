// The FileHandle of fs/promises.
'use strict';

const EventEmitter = require('events');
const { refuseRest } = require('internal/refuse');
const { toOptions } = require('internal/fs/arguments');
const { calls } = require('internal/fs/calls');
const { abortError, promised } = require('internal/fs/drive');
const { readArguments } = require('internal/fs/transfers');

/** @param {any} data */
const isChunks = (data) =>
  typeof data === 'object' &&
  data !== null &&
  !ArrayBuffer.isView(data) &&
  (Symbol.iterator in data || Symbol.asyncIterator in data);

class FileHandle extends EventEmitter {
  #fd;
  #callsOut = 0;
  /** @type {Promise<void> | undefined} */
  #closed;
  /** @type {(() => void) | undefined} */
  #whenIdle;

  /** @param {number} fd */
  constructor(fd) {
    super();
    this.#fd = fd;
  }

  get fd() {
    return this.#fd;
  }

  /** Runs `action` and holds the file open meanwhile. @param {string} syscall @param {() => Promise<any>} action */
  async #use(syscall, action) {
    if (this.#fd === -1) throw Object.assign(new Error('file closed'), { code: 'EBADF', syscall });
    this.#callsOut++;
    try {
      return await action();
    } finally {
      if (--this.#callsOut === 0) this.#whenIdle?.();
    }
  }

  /** @param {string} name @param {any[]} args */
  #request(name, ...args) {
    return promised(name, () => calls[name]('promise', this.#fd, ...args));
  }

  /** @param {string} name @param {any[]} args the buffer first @param {string} count @param {string} held the result's two names */
  async #transfer(name, args, count, held) {
    const [buffer] = args;
    const isEmpty =
      name === 'read' ? args[2] === 0 : name !== 'readv' && typeof buffer === 'object' && buffer?.length === 0;
    return { __proto__: null, [count]: isEmpty ? 0 : await this.#request(name, ...args), [held]: buffer };
  }

  /** @param {any} data @param {unknown} options */
  async #writeAll(data, options) {
    const { encoding, signal } = toOptions(options);
    if (!isChunks(data))
      return data?.length === 0 ? Promise.resolve() : this.#request('writeFile', data, { encoding, signal });
    for await (const chunk of data) {
      if (signal?.aborted) throw abortError(signal);
      const bytes = ArrayBuffer.isView(chunk) ? chunk : Buffer.from(chunk, encoding || 'utf8');
      if (bytes.byteLength > 0) await this.#request('write', bytes);
    }
    return undefined;
  }

  /** It waits for the calls that are out. */
  close = () => {
    if (this.#closed) return this.#fd === -1 ? Promise.resolve() : this.#closed;
    this.#closed = new Promise((resolve) => {
      this.#whenIdle = () => {
        const fd = this.#fd;
        this.#fd = -1;
        resolve(promised('close', () => calls.close('promise', fd)));
      };
      if (this.#callsOut === 0) this.#whenIdle();
    });
    this.emit('close');
    return this.#closed;
  };

  [Symbol.asyncDispose]() {
    return this.close();
  }

  /** @param {any[]} args */
  read(...args) {
    return this.#use('read', () => this.#transfer('read', readArguments(args), 'bytesRead', 'buffer'));
  }

  /** @param {any[]} args */
  readv(...args) {
    return this.#use('readv', () => this.#transfer('readv', args, 'bytesRead', 'buffers'));
  }

  /** @param {any[]} args */
  write(...args) {
    return this.#use('write', () => this.#transfer('write', args, 'bytesWritten', 'buffer'));
  }

  /** @param {any[]} args */
  writev(...args) {
    return this.#use('writev', () => this.#transfer('writev', args, 'bytesWritten', 'buffers'));
  }

  /** @param {unknown} data @param {unknown} options */
  writeFile(data, options) {
    return this.#use('writeFile', () => this.#writeAll(data, options));
  }

  /** @param {unknown} data @param {unknown} options */
  appendFile(data, options) {
    return this.writeFile(data, options);
  }

  /** @param {any} options */
  createReadStream(options) {
    return require('fs').createReadStream('', { ...options, fd: this });
  }

  /** @param {any} options */
  createWriteStream(options) {
    return require('fs').createWriteStream('', { ...options, fd: this });
  }

  /** @param {unknown} options */
  readLines(options) {
    return require('readline').createInterface({ input: this.createReadStream(options), crlfDelay: Infinity });
  }

  static {
    const PLAIN = {
      chmod: 'fchmod',
      chown: 'fchown',
      datasync: 'fdatasync',
      readFile: 'readFile',
      stat: 'fstat',
      sync: 'fsync',
      truncate: 'ftruncate',
      utimes: 'futimes',
    };
    for (const [method, name] of Object.entries(PLAIN)) {
      /** @this {FileHandle} @param {any[]} args */
      const value = function (...args) {
        return this.#use(name, () => this.#request(name, ...args));
      };
      Object.defineProperty(this.prototype, method, { value, writable: true, configurable: true });
    }
    refuseRest(this.prototype, 'FileHandle', ['readableWebStream']);
  }
}

module.exports = { FileHandle, isChunks };
