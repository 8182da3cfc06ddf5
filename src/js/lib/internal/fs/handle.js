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

  /** @param {string} name @param {any[]} args */
  async #call(name, ...args) {
    if (this.#fd === -1) throw Object.assign(new Error('file closed'), { code: 'EBADF', syscall: name });
    this.#callsOut++;
    try {
      return await promised(name, () => calls[name]('promise', this.#fd, ...args));
    } finally {
      if (--this.#callsOut === 0) this.#whenIdle?.();
    }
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

  /** @param {any[]} given */
  async read(...given) {
    const args = readArguments(given);
    return { __proto__: null, bytesRead: await this.#call('read', ...args), buffer: args[0] };
  }

  /** @param {unknown} buffers @param {unknown} position */
  async readv(buffers, position) {
    return { __proto__: null, bytesRead: await this.#call('readv', buffers, position), buffers };
  }

  /** @param {any} buffer @param {any[]} rest */
  async write(buffer, ...rest) {
    return {
      __proto__: null,
      bytesWritten: buffer?.byteLength === 0 ? 0 : await this.#call('write', buffer, ...rest),
      buffer,
    };
  }

  /** @param {unknown} buffers @param {unknown} position */
  async writev(buffers, position) {
    return { __proto__: null, bytesWritten: await this.#call('writev', buffers, position), buffers };
  }

  /** @param {any} data @param {unknown} options */
  async writeFile(data, options) {
    const { encoding, signal } = toOptions(options);
    if (!isChunks(data)) return data?.length === 0 ? undefined : this.#call('writeFile', data, { encoding, signal });
    for await (const chunk of data) {
      if (signal?.aborted) throw abortError(signal);
      await this.write(ArrayBuffer.isView(chunk) ? chunk : Buffer.from(chunk, encoding || 'utf8'));
    }
    return undefined;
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
        return this.#call(name, ...args);
      };
      Object.defineProperty(this.prototype, method, { value, writable: true, configurable: true });
    }
    refuseRest(this.prototype, 'FileHandle', ['readableWebStream']);
  }
}

module.exports = { FileHandle, isChunks };
