// The functions of `events` that take an EventEmitter or an EventTarget.
'use strict';

const EventEmitter = require('events');
const {
  validateAbortSignal,
  validateFunction,
  validateInteger,
  validateNumber,
  validateObject,
  wrongType,
} = require('internal/validators');

/** The private part of an EventTarget, if it is one. @param {unknown} value */
const targetState = (value) => require('internal/web/event_target').stateOf(value);

/** @param {any} signal */
const abortError = (signal) => new (require('internal/errors').AbortError)(undefined, { cause: signal.reason });

/**
 * Listens on either kind of source.
 * @param {any} source @param {string | symbol} name @param {Function} listener @returns {() => void} stops it
 */
function listen(source, name, listener, justOnce = false) {
  if (typeof source?.on === 'function') {
    source[justOnce ? 'once' : 'on'](name, listener);
    return () => source.removeListener(name, listener);
  }
  if (typeof source?.addEventListener !== 'function') wrongType('emitter', 'EventEmitter', source);
  source.addEventListener(name, listener, { once: justOnce });
  return () => source.removeEventListener(name, listener);
}

/** @param {any} options @returns {AbortSignal | undefined} */
function liveSignal(options) {
  validateObject(options, 'options');
  validateAbortSignal(options.signal, 'options.signal');
  if (options.signal?.aborted) throw abortError(options.signal);
  return options.signal;
}

/**
 * Async, and returning a promise, since Node's takes those extra microtasks too.
 * @param {any} source @param {string | symbol} name
 */
async function once(source, name, options = {}) {
  const signal = liveSignal(options);
  return new Promise((resolve, reject) => {
    /** @type {(() => void)[]} */
    const stops = [];
    /** @param {(value: any) => void} settle @param {unknown} value */
    const finish = (settle, value) => {
      for (const stop of stops) stop();
      settle(value);
    };
    stops.push(listen(source, name, (/** @type {unknown[]} */ ...args) => finish(resolve, args), true));
    if (name !== 'error' && typeof source.once === 'function') {
      stops.push(listen(source, 'error', (/** @type {unknown} */ error) => finish(reject, error), true));
    }
    if (signal) stops.push(listen(signal, 'abort', () => finish(reject, abortError(signal)), true));
  });
}

/**
 * An async iterator over events.
 * @param {any} source @param {string | symbol} name @param {any} options
 * @param {(args: unknown[]) => unknown} pick what to yield for an event's arguments
 */
function iterate(source, name, options, pick) {
  const signal = liveSignal(options);
  const high = options.highWaterMark ?? options.highWatermark ?? Number.MAX_SAFE_INTEGER;
  const low = options.lowWaterMark ?? options.lowWatermark ?? 1;
  validateInteger(high, 'options.highWaterMark', 1);
  validateInteger(low, 'options.lowWaterMark', 1);

  /** @type {unknown[]} */
  const unread = [];
  /** @type {PromiseWithResolvers<IteratorResult<unknown>>[]} */
  const readers = [];
  /** @type {unknown} */
  let failure;
  let paused = false;
  let closed = false;

  function close() {
    for (const stop of stops.splice(0)) stop();
    closed = true;
    const end = { value: undefined, done: /** @type {const} */ (true) };
    for (const reader of readers.splice(0)) reader.resolve(end);
    return Promise.resolve(end);
  }

  /** @param {unknown} error */
  function fail(error) {
    if (readers.length > 0) readers.shift()?.reject(error);
    else failure = error;
    close();
  }

  /** @param {unknown[]} args */
  function arrive(...args) {
    if (readers.length > 0) {
      readers.shift()?.resolve({ value: pick(args), done: false });
    } else if (unread.push(pick(args)) > high && !paused) {
      paused = true;
      source.pause();
    }
  }

  const stops = [listen(source, name, arrive)];
  if (name !== 'error' && typeof source.on === 'function') stops.push(listen(source, 'error', fail));
  for (const last of options.close ?? []) stops.push(listen(source, last, close));
  if (signal) stops.push(listen(signal, 'abort', () => fail(abortError(signal)), true));

  return {
    next() {
      if (unread.length > 0) {
        const value = unread.shift();
        if (paused && unread.length < low) {
          paused = false;
          if (!closed) source.resume();
        }
        return Promise.resolve({ value, done: false });
      }
      if (failure) {
        const rejected = Promise.reject(failure);
        failure = undefined;
        return rejected;
      }
      if (closed) return close();
      readers.push(Promise.withResolvers());
      return readers[readers.length - 1].promise;
    },
    return: close,
    /** @param {unknown} error */
    throw(error) {
      if (!(error instanceof Error)) wrongType('EventEmitter.AsyncIterator', 'Error', error);
      fail(error);
    },
    [Symbol.asyncIterator]() {
      return this;
    },
  };
}

/** @param {any} source @param {string | symbol} name */
function on(source, name, options = {}) {
  return iterate(source, name, options, (args) => args);
}

/** @param {any} signal @param {(event?: Event) => void} listener */
function addAbortListener(signal, listener) {
  if (signal === undefined) wrongType('signal', 'AbortSignal', signal);
  validateAbortSignal(signal, 'signal');
  validateFunction(listener, 'listener');
  if (signal.aborted) queueMicrotask(() => listener());
  else
    signal.addEventListener('abort', listener, {
      once: true,
      [require('internal/web/event_target').kUnstoppable]: true,
    });
  return { __proto__: null, [Symbol.dispose]: () => signal.removeEventListener('abort', listener) };
}

/** @param {unknown} source @param {string} name */
const targetOrThrow = (source, name) => targetState(source) ?? wrongType(name, ['EventEmitter', 'EventTarget'], source);

/** @param {any} source @param {string | symbol} type @returns {Function[]} */
function getEventListeners(source, type) {
  if (typeof source?.listeners === 'function') return source.listeners(type);
  return (targetOrThrow(source, 'emitter').listeners.get(String(type)) ?? []).map(
    (/** @type {any} */ entry) => entry.listener,
  );
}

/** @param {any} source @param {string | symbol} type */
function listenerCount(source, type) {
  return typeof source?.listenerCount === 'function'
    ? source.listenerCount(type)
    : getEventListeners(source, type).length;
}

/** @param {any} source */
function getMaxListeners(source) {
  return typeof source?.getMaxListeners === 'function'
    ? source.getMaxListeners()
    : targetOrThrow(source, 'emitter').limit;
}

/** @param {number} limit @param {any[]} sources */
function setMaxListeners(limit = EventEmitter.defaultMaxListeners, ...sources) {
  validateNumber(limit, 'setMaxListeners', 0);
  if (sources.length === 0) EventEmitter.defaultMaxListeners = limit;
  for (const source of sources) {
    if (typeof source?.setMaxListeners === 'function') source.setMaxListeners(limit);
    else targetOrThrow(source, 'eventTargets').limit = limit;
  }
}

module.exports = {
  addAbortListener,
  getEventListeners,
  getMaxListeners,
  iterate,
  listenerCount,
  on,
  once,
  setMaxListeners,
};
