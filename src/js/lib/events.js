// EventEmitter. Nearly everything loads this file, so the helpers around it are in internal/events/.
// Packages read `_events`, which maps a name to its one listener or to an array of them.
'use strict';

const { major } = require('internal/profile');

const errorMonitor = Symbol('events.errorMonitor');
const captureRejectionSymbol = Symbol.for('nodejs.rejection');
const kCapture = Symbol('kCapture');
const kShapeMode = Symbol('shapeMode');
let defaultMaxListeners = 10;

const validators = () => require('internal/validators');

/** @param {unknown} listener */
function checkListener(listener) {
  if (typeof listener !== 'function') validators().wrongType('listener', 'function', listener);
}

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

/** @param {any} emitter @param {string | symbol} type @param {any} listener @param {boolean} first */
function add(emitter, type, listener, first) {
  checkListener(listener);
  if (emitter._events === undefined) {
    emitter._events = Object.create(null);
    emitter._eventsCount = 0;
  } else if (emitter._events.newListener !== undefined) {
    emitter.emit('newListener', type, listener.listener ?? listener);
  }
  const events = emitter._events;
  let list = events[type];
  if (list === undefined) {
    events[type] = listener;
    emitter._eventsCount++;
    return emitter;
  }
  if (typeof list === 'function') list = events[type] = [list];
  if (first) list.unshift(listener);
  else list.push(listener);
  const limit = emitter._maxListeners ?? defaultMaxListeners;
  if (limit > 0 && list.length > limit && !list.warned) {
    list.warned = true;
    require('internal/events/trouble').warnOfLeak(emitter, type, list.length, limit);
  }
  return emitter;
}

/** @param {any} emitter @param {string | symbol} type @param {Function} listener */
function onlyOnce(emitter, type, listener) {
  checkListener(listener);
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

  /** @param {string | symbol} type @param {unknown[]} args */
  emit(type, ...args) {
    const events = this._events;
    if (type === 'error') {
      if (events?.[errorMonitor] !== undefined) this.emit(errorMonitor, ...args);
      if (events?.error === undefined) throw require('internal/events/trouble').unhandled(args[0]);
    }
    const entry = events?.[type];
    if (entry === undefined) return false;
    const listeners = typeof entry === 'function' ? [entry] : entry.slice();
    for (let i = 0; i < listeners.length; i++) {
      const result = listeners[i].apply(this, args);
      if (result !== undefined && result !== null && this[kCapture]) {
        require('internal/events/trouble').captureRejection(this, kCapture, result, type, args);
      }
    }
    return true;
  },

  /** @param {string | symbol} type @param {Function} listener */
  addListener(type, listener) {
    return add(this, type, listener, false);
  },

  /** @param {string | symbol} type @param {Function} listener */
  prependListener(type, listener) {
    return add(this, type, listener, true);
  },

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

  /** @param {string | symbol} type @param {any} listener */
  removeListener(type, listener) {
    checkListener(listener);
    const events = this._events;
    const entry = events?.[type];
    if (entry === undefined) return this;
    if (typeof entry === 'function') {
      if (entry !== listener && entry.listener !== listener) return this;
      delete events[type];
      this._eventsCount--;
    } else {
      let at = entry.length - 1;
      while (at >= 0 && entry[at] !== listener && entry[at].listener !== listener) at--;
      if (at < 0) return this;
      entry.splice(at, 1);
      if (entry.length === 1) events[type] = entry[0];
    }
    if (events.removeListener !== undefined) this.emit('removeListener', type, listener.listener ?? listener);
    return this;
  },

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

  /** @param {string | symbol} type @param {Function} [listener] */
  listenerCount(type, listener) {
    const entry = this._events?.[type];
    if (entry === undefined) return 0;
    if (!listener) return typeof entry === 'function' ? 1 : entry.length;
    return listenersOf(this, type).filter((each) => each === listener || each.listener === listener).length;
  },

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
