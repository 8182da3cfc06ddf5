// Blob and File, held in memory.
'use strict';

const { Buffer } = require('buffer');
const { defineInterface } = require('internal/web/interface');
const { wrongType } = require('internal/validators');

class Blob {
  /** @type {Uint8Array[]} */
  #parts;
  #type;

  /** @param {Iterable<any>} [sources] @param {{type?: string}} [options] */
  constructor(sources = [], options = {}) {
    if (typeof sources !== 'object' || !sources?.[Symbol.iterator]) wrongType('sources', 'a sequence', sources);
    this.#parts = [...sources].flatMap((source) => {
      if (source instanceof Blob) return source.#parts;
      if (source instanceof ArrayBuffer) return [Buffer.from(source.slice(0))];
      if (!ArrayBuffer.isView(source)) return [Buffer.from(`${source}`)];
      return [Buffer.from(new Uint8Array(source.buffer, source.byteOffset, source.byteLength))];
    });
    const type = `${options?.type ?? ''}`;
    this.#type = /[^ -~]/.test(type) ? '' : type.toLowerCase();
  }

  get size() {
    return this.#parts.reduce((sum, part) => sum + part.length, 0);
  }

  get type() {
    return this.#type;
  }

  /** @param {number} [start] @param {number} [end] */
  slice(start, end, type = '') {
    return new Blob([Buffer.concat(this.#parts).subarray(start, end)], { type });
  }

  /** Node takes a microtask for each part, and one between parts. @returns {Promise<ArrayBuffer>} */
  arrayBuffer() {
    return new Promise((resolve) => {
      const read = (/** @type {number} */ left) =>
        left > 0 ? queueMicrotask(() => read(left - 1)) : resolve(Buffer.concat(this.#parts).buffer);
      read(require('internal/profile').blobReadsInSteps ? 2 * this.#parts.length - 1 : 0);
    });
  }

  bytes() {
    return this.arrayBuffer().then((memory) => new Uint8Array(memory));
  }

  text() {
    return this.arrayBuffer().then((memory) => new TextDecoder().decode(memory));
  }

  stream() {
    const parts = this.#parts.filter((part) => part.length > 0);
    return new (require('stream/web').ReadableStream)({
      type: 'bytes',
      /** @param {any} controller */
      pull(controller) {
        const part = parts.shift();
        if (part) controller.enqueue(new Uint8Array(part));
        if (parts.length > 0) return;
        controller.close();
        controller.byobRequest?.respond(0);
      },
    });
  }
}

class File extends Blob {
  #name;
  #lastModified;

  /** @param {Iterable<any>} sources @param {string} name @param {{type?: string, lastModified?: number}} [options] */
  constructor(sources, name, options = {}) {
    if (arguments.length < 2) throw new (require('internal/errors').codes.ERR_MISSING_ARGS)('fileBits', 'fileName');
    super(sources, options);
    this.#name = `${name}`;
    this.#lastModified = Number(options?.lastModified ?? Date.now()) || 0;
  }

  get name() {
    return this.#name;
  }

  get lastModified() {
    return this.#lastModified;
  }
}

defineInterface(Blob, ['size', 'type']);
defineInterface(File, ['size', 'type', 'name', 'lastModified']);

module.exports = { Blob, File };
