// Web streams, from web-streams-polyfill.
'use strict';

const streams = require('npm/web-streams-polyfill');
const { addStreamProtocol } = require('internal/web/stream_protocol');

addStreamProtocol(streams.ReadableStream);
addStreamProtocol(streams.WritableStream);

/** @param {Function} Stream @param {(stream: any) => object} fieldsOf */
function showAs(Stream, fieldsOf) {
  /** @this {any} @param {number} depth @param {object} options @param {Function} inspect */
  function value(depth, options, inspect) {
    return depth < 0 ? this : `${this[Symbol.toStringTag]} ${inspect(fieldsOf(this), { ...options, depth })}`;
  }
  Object.defineProperty(Stream.prototype, Symbol.for('nodejs.util.inspect.custom'), { value, configurable: true });
}

showAs(streams.ReadableStream, ({ locked, _state, _readableStreamController: controller }) => ({
  locked,
  state: _state,
  supportsBYOB: controller instanceof streams.ReadableByteStreamController,
}));
showAs(streams.WritableStream, ({ locked, _state }) => ({ locked, state: _state }));
showAs(streams.TransformStream, ({ readable, writable, _backpressure }) => ({ readable, writable, backpressure: _backpressure }));

/** A transform stream around an encoder or a decoder. */
class Converter {
  #stream;

  /** @param {(chunk: any) => ArrayLike<unknown>} convert @param {() => ArrayLike<unknown>} finish */
  constructor(convert, finish) {
    /** @param {ArrayLike<unknown>} result @param {any} controller */
    const pass = (result, controller) => {
      if (result.length > 0) controller.enqueue(result);
    };
    this.#stream = new streams.TransformStream({
      transform: (/** @type {unknown} */ chunk, /** @type {unknown} */ controller) => pass(convert(chunk), controller),
      flush: (/** @type {unknown} */ controller) => pass(finish(), controller),
    });
  }

  get readable() {
    return this.#stream.readable;
  }

  get writable() {
    return this.#stream.writable;
  }
}

class TextEncoderStream extends Converter {
  encoding = 'utf-8';

  constructor() {
    const encoder = new TextEncoder();
    let half = '';
    super(
      (chunk) => {
        const text = half + chunk;
        half = /[\ud800-\udbff]$/.test(text) ? text.slice(-1) : '';
        return encoder.encode(half ? text.slice(0, -1) : text);
      },
      () => encoder.encode(half),
    );
  }
}

class TextDecoderStream extends Converter {
  /** @param {string} [label] @param {object} [options] */
  constructor(label, options) {
    const decoder = new TextDecoder(label, options);
    super(
      (chunk) => decoder.decode(chunk, { stream: true }),
      () => decoder.decode(),
    );
    this.encoding = decoder.encoding;
    this.fatal = decoder.fatal;
    this.ignoreBOM = decoder.ignoreBOM;
  }
}

module.exports = { ...streams, TextEncoderStream, TextDecoderStream };
require('internal/refuse').refuseRest(module.exports, 'stream/web', ['CompressionStream', 'DecompressionStream']);
