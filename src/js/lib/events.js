// EventEmitter. Its busy methods are native. Nearly everything loads it, so its helpers are in internal/events/.
// Packages read `_events`, which maps a name to its one listener or to an array of them.
'use strict';

const binding = require('binding/events');
const { major } = require('internal/profile');

const errorMonitor = Symbol('events.errorMonitor');
const captureRejectionSymbol = Symbol.for('nodejs.rejection');
const kCapture = Symbol('kCapture');
const kShapeMode = Symbol('shapeMode');
let defaultMaxListeners = 10;
binding.configure(kCapture, errorMonitor, defaultMaxListeners);

const validators = () => require('internal/validators');

/** @this {any} @param {{captureRejections?: boolean}} [options] */
function EventEmitter(options) {
  /** @type {any} */ (EventEmitter).init.call(this, options);
}

/** @this {any} @param {{captureRejections?: boolean}} [options] */
function init(options) {
  if (this._events === undefined || this._events === Object.getPrototypeOf(this)._events) {
    this._events = Object.create(null);
    this._eventsCount = 0;
    if (major >= 22) this[kShapeMode] = false;
  }
  this._maxListeners ||= undefined;
  const capture = options?.captureRejections;
  if (capture) validators().validateBoolean(capture, 'options.captureRejections');
  this[kCapture] = capture || prototype[kCapture];
}

/** @param {any} emitter @param {string | symbol} type @returns {any[]} a copy */
function listenersOf(emitter, type) {
  const entry = emitter._events?.[type];
  if (entry === undefined) return [];
  return typeof entry === 'function' ? [entry] : entry.slice();
}

/** @param {any} emitter @param {string | symbol} type @param {Function} listener */
function onlyOnce(emitter, type, listener) {
  if (typeof listener !== 'function') validators().wrongType('listener', 'function', listener);
  let spent = false;
  const onceWrapper = (/** @type {unknown[]} */ ...args) => {
    if (spent) return undefined;
    emitter.removeListener(type, onceWrapper);
    spent = true;
    return listener.apply(emitter, args);
  };
  onceWrapper.listener = listener;
  return onceWrapper;
}

/** @type {Record<string | symbol, any> & ThisType<any>} */
const methods = {
  _events: undefined,
  _eventsCount: 0,
  _maxListeners: undefined,

  /** @param {number} limit */
  setMaxListeners(limit) {
    if (typeof limit !== 'number' || !(limit >= 0)) validators().validateNumber(limit, 'setMaxListeners', 0);
    this._maxListeners = limit;
    return this;
  },

  getMaxListeners() {
    return this._maxListeners ?? defaultMaxListeners;
  },

  emit: binding.emit,
  addListener: binding.addListener,
  prependListener: binding.prependListener,

  /** @param {string | symbol} type @param {Function} listener */
  once(type, listener) {
    this.on(type, onlyOnce(this, type, listener));
    return this;
  },

  /** @param {string | symbol} type @param {Function} listener */
  prependOnceListener(type, listener) {
    this.prependListener(type, onlyOnce(this, type, listener));
    return this;
  },

  removeListener: binding.removeListener,

  /** @param {(string | symbol)[]} named */
  removeAllListeners(...named) {
    const events = this._events;
    if (events === undefined) return this;
    const watched = events.removeListener !== undefined;
    if (named.length === 0) {
      if (watched) {
        const others = Reflect.ownKeys(events).filter((type) => type !== 'removeListener');
        for (const type of [...others, 'removeListener']) this.removeAllListeners(type);
      }
      this._events = Object.create(null);
      this._eventsCount = 0;
    } else if (watched) {
      for (const listener of listenersOf(this, named[0]).reverse()) this.removeListener(named[0], listener);
    } else if (events[named[0]] !== undefined) {
      delete events[named[0]];
      this._eventsCount--;
    }
    return this;
  },

  /** @param {string | symbol} type */
  listeners(type) {
    return listenersOf(this, type).map((listener) => listener.listener ?? listener);
  },

  /** @param {string | symbol} type */
  rawListeners(type) {
    return listenersOf(this, type);
  },

  listenerCount: binding.listenerCount,

  eventNames() {
    return this._eventsCount > 0 ? Reflect.ownKeys(this._events) : [];
  },
};

/** @type {any} */
const prototype = Object.assign(EventEmitter.prototype, methods, {
  on: methods.addListener,
  off: methods.removeListener,
});
Object.defineProperty(prototype, kCapture, { value: false, writable: true });

module.exports = Object.assign(EventEmitter, {
  EventEmitter,
  usingDomains: false,
  captureRejectionSymbol,
  errorMonitor,
  init,
});

Object.defineProperties(EventEmitter, {
  captureRejections: {
    enumerable: true,
    get: () => prototype[kCapture],
    set(value) {
      validators().validateBoolean(value, 'EventEmitter.captureRejections');
      prototype[kCapture] = value;
    },
  },
  defaultMaxListeners: {
    enumerable: true,
    get: () => defaultMaxListeners,
    set(value) {
      validators().validateNumber(value, 'defaultMaxListeners', 0);
      defaultMaxListeners = value;
      binding.configure(kCapture, errorMonitor, value);
    },
  },
});

const { lazy } = require('internal/lazy');
lazy(
  EventEmitter,
  ['addAbortListener', 'getEventListeners', 'getMaxListeners', 'listenerCount', 'on', 'once', 'setMaxListeners'],
  () => require('internal/events/helpers'),
);
lazy(EventEmitter, ['EventEmitterAsyncResource'], () => require('internal/events/async_resource'));
