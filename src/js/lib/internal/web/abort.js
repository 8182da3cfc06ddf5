// AbortController and AbortSignal.
'use strict';

const { EventTarget, stateOf, trustedEvent } = require('internal/web/event_target');
const { defineInterface } = require('internal/web/interface');
const { validateUint32, wrongType } = require('internal/validators');

/** Lets this file alone construct a signal. */
const KEY = Symbol('key');

/** @param {string} message @param {string} name */
const exception = (message, name) => new (require('internal/web/dom_exception').DOMException)(message, name);

/** @type {(signal: AbortSignal, reason: unknown) => void} */
let abort;

class AbortSignal extends EventTarget {
  #aborted = false;
  /** @type {unknown} */
  #reason;
  /** @type {any} */
  #handler;
  /** The signals from `any` that follow this one. @type {Set<AbortSignal>} */
  #followers = new Set();
  /** For a signal from `any`, the plain signals that it follows. @type {AbortSignal[] | undefined} */
  #sources;

  static {
    abort = (signal, reason = exception('This operation was aborted', 'AbortError')) => {
      if (signal.#aborted) return;
      // All are marked before any listener runs.
      const all = [signal, ...signal.#followers].filter((each) => !each.#aborted);
      for (const each of all) [each.#aborted, each.#reason] = [true, reason];
      for (const each of all) each.dispatchEvent(trustedEvent('abort'));
    };
  }

  /** @param {symbol} [key] */
  constructor(key = undefined) {
    if (key !== KEY) throw new (require('internal/errors').codes.ERR_ILLEGAL_CONSTRUCTOR)();
    super();
    if (require('internal/profile').major >= 22) /** @type {any} */ (stateOf(this)).limit = 0;
  }

  get aborted() {
    return this.#aborted;
  }

  get reason() {
    return this.#reason;
  }

  get onabort() {
    return this.#handler ?? null;
  }

  set onabort(handler) {
    if (this.#handler === undefined) {
      this.addEventListener('abort', (/** @type {unknown} */ event) => this.#handler?.call(this, event));
    }
    this.#handler = typeof handler === 'function' ? handler : null;
  }

  throwIfAborted() {
    if (this.#aborted) throw this.#reason;
  }

  /** @param {unknown} [reason] */
  static abort(reason) {
    const signal = new AbortSignal(KEY);
    abort(signal, reason);
    return signal;
  }

  /** @param {number} delay */
  static timeout(delay) {
    validateUint32(delay, 'delay');
    const signal = new AbortSignal(KEY);
    const expire = () => abort(signal, exception('The operation was aborted due to timeout', 'TimeoutError'));
    require('timers').setTimeout(expire, delay).unref();
    return signal;
  }

  /** @param {Iterable<AbortSignal>} signals */
  static any(signals) {
    if (Object(signals)[Symbol.iterator] === undefined) wrongType('signals', 'Array', signals);
    const given = [...signals];
    given.forEach((each, i) => each instanceof AbortSignal || wrongType(`signals[${i}]`, 'AbortSignal', each));
    const early = given.find((each) => each.#aborted);
    if (early) return AbortSignal.abort(early.#reason);
    const signal = new AbortSignal(KEY);
    signal.#sources = given.flatMap((each) => each.#sources ?? [each]);
    for (const source of signal.#sources) source.#followers.add(signal);
    return signal;
  }
}

class AbortController {
  #signal = new AbortSignal(KEY);

  get signal() {
    return this.#signal;
  }

  /** @param {unknown} [reason] */
  abort(reason = undefined) {
    abort(this.#signal, reason);
  }
}

defineInterface(AbortSignal, ['aborted']);
defineInterface(AbortController, ['signal']);

module.exports = { AbortController, AbortSignal };
