// MessageChannel within one thread. When a message arrives is for src/kernel/wakeup.c to say.
'use strict';

const wakeup = require('binding/wakeup');
const { major } = require('internal/profile');
const { Event, EventTarget, stateOf } = require('internal/web/event_target');
const { defineInterface } = require('internal/web/interface');
const { structuredClone } = require('internal/web/structured_clone');

/** The last message that a port gets, once its peer has closed. */
const GOODBYE = Symbol('goodbye');
const INTERNAL = Symbol('internal');

class MessageEvent extends Event {
  #data;

  /** @param {string} type @param {{data?: unknown}} [options] */
  constructor(type, options) {
    super(type, options);
    this.#data = options && 'data' in options ? options.data : null;
  }

  get data() {
    return this.#data;
  }

  get ports() {
    return [];
  }
}

/** @type {(one: MessagePort, other: MessagePort) => void} */
let entangle;

class MessagePort extends EventTarget {
  /** @type {MessagePort | undefined} */
  #peer;
  /** @type {unknown[]} */
  #queue = [];
  #isStarted = false;
  #isClosing = false;
  #hasRef = false;
  #listens = false;
  /** @type {Function | null | undefined} */
  #handler;
  /** The EventTarget listener that stands for each of Node's style. @type {WeakMap<Function, any>} */
  #adapters = new WeakMap();
  #mailbox;

  static {
    entangle = (one, other) => void ([one.#peer, other.#peer] = [other, one]);
  }

  /** @param {symbol} [key] */
  constructor(key) {
    if (key !== INTERNAL) {
      throw require('internal/errors').codedError(TypeError, 'ERR_CONSTRUCT_CALL_INVALID', 'Illegal constructor');
    }
    super();
    this.#mailbox = wakeup.open(() => (this.#isClosing ? this.#finishClosing() : this.#receive()));
  }

  #count() {
    const waiting = this.#isStarted ? this.#queue.length : Number(this.#queue[0] === GOODBYE);
    wakeup.setWaiting(this.#mailbox, waiting);
  }

  /** @param {unknown} message */
  #send(message) {
    if (!this.#peer) return;
    this.#peer.#queue.push(message);
    this.#peer.#count();
  }

  #receive() {
    const data = this.#queue.shift();
    this.#count();
    if (data === GOODBYE) this.close();
    else this.dispatchEvent(new MessageEvent('message', { data }));
  }

  #finishClosing() {
    this.#send(GOODBYE);
    if (this.#peer) this.#peer.#peer = undefined;
    this.#peer = undefined;
    this.#hasRef = false;
    this.dispatchEvent(new Event('close'));
  }

  /** The first 'message' listener starts the port and holds the loop, and removing the last undoes both. */
  #followListeners() {
    const listens = (stateOf(this)?.listeners.get('message')?.length ?? 0) > 0;
    if (listens === this.#listens) return;
    this.#listens = this.#isStarted = listens;
    this.#reference(listens);
    this.#count();
  }

  /** @param {boolean} hasRef */
  #reference(hasRef) {
    this.#hasRef = hasRef;
    wakeup.reference(this.#mailbox, hasRef);
  }

  /** @param {unknown} message @param {any} [transfer] a list, or options that hold one */
  postMessage(message, transfer) {
    this.#send(structuredClone(message, transfer?.[Symbol.iterator] ? { transfer } : transfer));
  }

  start() {
    this.#isStarted = true;
    this.#count();
  }

  /** @param {Function} [callback] */
  close(callback) {
    if (typeof callback === 'function') this.once('close', callback);
    this.#isClosing = true;
    wakeup.close(this.#mailbox);
  }

  ref() {
    this.#reference(true);
  }

  unref() {
    this.#reference(false);
  }

  hasRef() {
    return this.#hasRef;
  }

  get onmessage() {
    return this.#handler ?? null;
  }

  set onmessage(handler) {
    this.#handler = typeof handler === 'function' ? handler : null;
    if (this.#handler) this.addEventListener('message', this.#callHandler);
    else this.removeEventListener('message', this.#callHandler);
  }

  /** @param {Event} event */
  #callHandler(event) {
    return this.#handler?.call(this, event);
  }

  /** @param {Parameters<EventTarget['addEventListener']>} args */
  addEventListener(...args) {
    super.addEventListener(...args);
    this.#followListeners();
  }

  /** @param {Parameters<EventTarget['removeEventListener']>} args */
  removeEventListener(...args) {
    super.removeEventListener(...args);
    this.#followListeners();
  }

  /** @param {string} type @param {Function} listener */
  #listen(type, listener, once = false) {
    const adapter = (/** @type {any} */ event) => listener.call(this, event.data);
    if (!this.#adapters.has(listener)) this.#adapters.set(listener, adapter);
    this.addEventListener(type, this.#adapters.get(listener), { once });
    return this;
  }

  /** @param {string} type @param {Function} listener */
  on(type, listener) {
    return this.#listen(type, listener);
  }

  /** @param {string} type @param {Function} listener */
  once(type, listener) {
    return this.#listen(type, listener, true);
  }

  /** @param {string} type @param {Function} listener */
  off(type, listener) {
    this.removeEventListener(type, this.#adapters.get(listener));
    return this;
  }
}
Object.assign(MessagePort.prototype, { addListener: MessagePort.prototype.on, removeListener: MessagePort.prototype.off });

class MessageChannel {
  constructor() {
    if (major < 18) require('internal/refuse').refuse('on Node 10, MessageChannel');
    this.port1 = new MessagePort(INTERNAL);
    this.port2 = new MessagePort(INTERNAL);
    entangle(this.port1, this.port2);
  }
}

defineInterface(MessageEvent);

module.exports = { MessageChannel, MessageEvent, MessagePort };
