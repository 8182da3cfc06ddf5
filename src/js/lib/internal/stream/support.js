// What readable-stream asks of its surroundings.
'use strict';

module.exports = {
  kEmptyObject: Object.freeze({}),
  createDeferredPromise: () => Promise.withResolvers(),
  debuglog: () => () => {},
  deprecate: (/** @type {Function} */ original) => original,
  AbortSignalAny: (/** @type {AbortSignal[]} */ signals) => AbortSignal.any(signals),

  /** @param {AbortSignal} signal @param {() => void} listener */
  addAbortListener: (signal, listener) => require('events').addAbortListener(signal, listener),

  /** @param {Function} callback */
  once(callback) {
    let called = false;
    /** @this {unknown} @param {unknown[]} args */
    return function (...args) {
      if (called) return;
      called = true;
      callback.apply(this, args);
    };
  },
};
