// Ordinary timers that settle promises.
'use strict';

const timers = require('binding/timers');
const { major } = require('internal/profile');

/** @typedef {{signal?: AbortSignal, ref?: boolean}} Options */

/** @param {AbortSignal} signal */
const abortError = (signal) => new (require('internal/errors').AbortError)(undefined, { cause: signal.reason });

/** @param {Options | undefined} options @param {unknown} [delay] @returns {Options} */
function checked(options, delay) {
  if (major >= 22 && delay !== undefined && typeof delay !== 'number') {
    require('internal/validators').validateNumber(delay, 'delay');
  }
  if (options === undefined) return {};
  const validators = require('internal/validators');
  validators.validateObject(options, 'options');
  validators.validateAbortSignal(options.signal, 'options.signal');
  if (options.ref !== undefined) validators.validateBoolean(options.ref, 'options.ref');
  if (options.signal?.aborted) throw abortError(options.signal);
  return options;
}

/**
 * @param {(resolve: (value: unknown) => void) => any} set @param {(handle: unknown) => void} clear
 * @param {Options} [options] @param {unknown} [delay]
 */
function scheduled(set, clear, options, delay) {
  /** @type {AbortSignal | undefined} */
  let signal;
  let cancel = () => {};
  const promise = new Promise((resolve, reject) => {
    const { ref = true, signal: given } = checked(options, delay);
    const handle = set(resolve);
    if (!ref) handle.unref();
    if (!given) return;
    signal = given;
    cancel = () => {
      if (handle._destroyed) return;
      clear(handle);
      reject(abortError(given));
    };
    given.addEventListener('abort', cancel, /** @type {object} */ ({ [require('internal/web/event_target').kUnstoppable]: true }));
  });
  if (!signal) return promise;
  // Node's own `finally` is wrapped in promises, which takes two more jobs.
  return new Promise((resolve, reject) => {
    new Promise((pass, fail) => void promise.then(pass, fail))
      .finally(() => signal?.removeEventListener('abort', cancel))
      .then(resolve, reject);
  });
}

/** @param {number} [delay] @param {unknown} [value] @param {Options} [options] */
function setTimeout(delay, value, options) {
  return scheduled((resolve) => timers.setTimeout(resolve, delay, value), timers.clearTimeout, options, delay);
}

/** @param {unknown} [value] @param {Options} [options] */
function setImmediate(value, options) {
  return scheduled((resolve) => timers.setImmediate(resolve, value), timers.clearImmediate, options);
}

/** Periods that pass while the consumer is busy are yielded late. @param {number} [delay] @param {unknown} [value] @param {Options} [options] */
async function* setInterval(delay, value, options) {
  const { ref = true, signal } = checked(options, delay);
  let owed = 0;
  /** @type {((outcome?: unknown) => void) | undefined} */
  let wake;
  const interval = timers.setInterval(() => {
    owed++;
    wake?.();
    wake = undefined;
  }, delay);
  if (!ref) interval.unref();
  const cancel = () => {
    timers.clearInterval(interval);
    if (signal) wake?.(Promise.reject(abortError(signal)));
    wake = undefined;
  };
  signal?.addEventListener('abort', cancel, { once: true });
  try {
    while (!signal?.aborted) {
      if (owed === 0) await new Promise((resolve) => (wake = resolve));
      for (; owed > 0; owed--) yield value;
    }
    throw abortError(signal);
  } finally {
    timers.clearInterval(interval);
    signal?.removeEventListener('abort', cancel);
  }
}

const scheduler = {
  yield: () => setImmediate(),
  /** @param {number} delay @param {Options} [options] */
  wait: (delay, options) => setTimeout(delay, undefined, options),
};

module.exports = { setTimeout, setImmediate, setInterval, scheduler };
