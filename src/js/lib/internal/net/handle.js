// A libuv TCP handle, which is what `socket._handle` and `server._handle` hold.
// Errors are positive errno values, and 0 is success.
'use strict';

const tcp = require('binding/tcp');

/** In the order of StreamEvent, in src/kernel/tcp/stream.h. */
const CALLBACKS = /** @type {const} */ (['onconnection', 'onconnect', 'onread', 'onwritten', 'onshut', 'onclose']);

const EAGAIN = 11;

/** @typedef {(error: number, bytes?: ArrayBuffer) => void} Callback */
/** @typedef {{address?: string, family?: string, port?: number}} AddressInfo */

class TCP {
  /** @type {unknown} null once it is closed */
  #stream;
  #referenced = true;
  reading = false;
  bytesRead = 0;
  bytesWritten = 0;

  constructor() {
    /** @type {Partial<Record<typeof CALLBACKS[number], Callback>>} */
    const on = {};
    this.on = on;
    this.#stream = tcp.open((/** @type {number} */ event, /** @type {number} */ error, /** @type {any} */ bytes) => {
      if (bytes) this.bytesRead += bytes.byteLength;
      on[CALLBACKS[event]]?.(error, bytes);
    });
  }

  /** @param {string} ip @param {number} port @param {boolean} v6Only @param {number} backlog @returns {number} */
  listen(ip, port, v6Only, backlog) {
    return tcp.listen(this.#stream, ip, port, v6Only, backlog);
  }

  /** Only from onconnection. */
  accept() {
    const client = new TCP();
    tcp.accept(this.#stream, client.#stream);
    return client;
  }

  /** @param {string} ip @param {number} port @param {Callback} done */
  connect(ip, port, done) {
    this.on.onconnect = done;
    tcp.connect(this.#stream, ip, port);
  }

  /** @returns {number} */
  readStart() {
    return this.#stream ? tcp.setReading(this.#stream, true) : 0;
  }

  /** @returns {number} */
  readStop() {
    return this.#stream ? tcp.setReading(this.#stream, false) : 0;
  }

  /**
   * @param {Uint8Array} bytes @param {Callback} later
   * @returns {number | null} null if the write has to wait, and `later` will be called
   */
  write(bytes, later) {
    const error = tcp.write(this.#stream, bytes);
    this.bytesWritten += bytes.length;
    if (error !== EAGAIN) return error;
    this.on.onwritten = later;
    return null;
  }

  /** @returns {number} */
  get writeQueueSize() {
    return this.#stream ? tcp.unwritten(this.#stream) : 0;
  }

  /** @param {Callback} done @returns {number} */
  shutdown(done) {
    this.on.onshut = done;
    return tcp.shutdown(this.#stream);
  }

  /** @param {() => void} [done] */
  close(done, reset = false) {
    if (!this.#stream) return;
    this.on.onclose = done;
    tcp.close(this.#stream, done !== undefined, reset);
    this.#stream = null;
  }

  /** @param {boolean} enable */
  setNoDelay(enable) {
    if (this.#stream) tcp.setNoDelay(this.#stream, enable);
  }

  ref() {
    this.#setReferenced(true);
  }

  unref() {
    this.#setReferenced(false);
  }

  hasRef() {
    return this.#referenced && this.#stream !== null;
  }

  /** @param {boolean} referenced */
  #setReferenced(referenced) {
    this.#referenced = referenced;
    if (this.#stream) tcp.setReferenced(this.#stream, referenced);
  }

  /** Empty if there is none. @param {boolean} ofPeer @returns {AddressInfo} */
  address(ofPeer) {
    const found = this.#stream && tcp.address(this.#stream, ofPeer);
    if (!found) return {};
    const [address, port] = found;
    return { address, family: address.includes(':') ? 'IPv6' : 'IPv4', port };
  }
}

module.exports = { TCP };
