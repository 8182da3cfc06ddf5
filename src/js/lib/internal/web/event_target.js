// Event, CustomEvent and EventTarget. As in Node, there is no tree, so nothing bubbles.
'use strict';

const { defineConstants, defineInterface } = require('internal/web/interface');
const { validateObject, wrongType } = require('internal/validators');

/** An option of a listener, which then runs even after stopImmediatePropagation. */
const kUnstoppable = Symbol('unstoppable');
const errors = () => require('internal/errors').codes;

/** @typedef {{listener: any, capture: boolean, once: boolean, unstoppable: boolean, removed: boolean}} Entry */
/** @typedef {{listeners: Map<string, Entry[]>, limit: number, warned: boolean}} TargetState */

/** @type {(event: Event) => {target: unknown, dispatching: boolean, halted: boolean, trusted: boolean}} */
let flightOf;

class Event {
  #type;
  #options;
  #prevented = false;
  #stopped = false;
  #timeStamp = 0;
  #flight = { target: /** @type {unknown} */ (null), dispatching: false, halted: false, trusted: false };

  static {
    flightOf = (event) => event.#flight;
  }

  /** @param {string} type @param {any} [options] */
  constructor(type, options = {}) {
    if (arguments.length === 0) throw new (errors().ERR_MISSING_ARGS)('type');
    if (options !== null) validateObject(options, 'options');
    this.#type = `${type}`;
    this.#options = { bubbles: !!options?.bubbles, cancelable: !!options?.cancelable, composed: !!options?.composed };
  }

  get type() {
    return this.#type;
  }

  get target() {
    return this.#flight.target;
  }

  get srcElement() {
    return this.#flight.target;
  }

  get currentTarget() {
    return this.#flight.dispatching ? this.#flight.target : null;
  }

  get eventPhase() {
    return this.#flight.dispatching ? 2 : 0;
  }

  get bubbles() {
    return this.#options.bubbles;
  }

  get cancelable() {
    return this.#options.cancelable;
  }

  get composed() {
    return this.#options.composed;
  }

  get defaultPrevented() {
    return this.#options.cancelable && this.#prevented;
  }

  get returnValue() {
    return !this.defaultPrevented;
  }

  get isTrusted() {
    return this.#flight.trusted;
  }

  /** Taken when first asked for: each read of the clock is a place to stall, which widens the search. */
  get timeStamp() {
    return (this.#timeStamp ||= performance.now());
  }

  get cancelBubble() {
    return this.#stopped;
  }

  set cancelBubble(value) {
    this.#stopped ||= !!value;
  }

  composedPath() {
    return this.#flight.dispatching ? [this.#flight.target] : [];
  }

  preventDefault() {
    this.#prevented = true;
  }

  stopPropagation() {
    this.#stopped = true;
  }

  stopImmediatePropagation() {
    this.#stopped = this.#flight.halted = true;
  }
}

class CustomEvent extends Event {
  #detail;

  /** @param {[string, any?]} args */
  constructor(...args) {
    super(...args);
    this.#detail = args[1]?.detail ?? null;
  }

  get detail() {
    return this.#detail;
  }
}

/** A listener's failure is an uncaught exception, a tick later. @param {unknown} error */
function throwLater(error) {
  process.nextTick(() => {
    throw error;
  });
}

/** @param {EventTarget} target @param {Event} event @param {any} listener */
function callListener(target, event, listener) {
  try {
    const result = typeof listener === 'function' ? listener.call(target, event) : listener.handleEvent?.(event);
    if (typeof result?.then === 'function') result.then(undefined, throwLater);
  } catch (error) {
    throwLater(error);
  }
}

/** @param {any} options */
const captures = (options) => (typeof options === 'boolean' ? options : !!options?.capture);

/** @type {(value: any) => TargetState | undefined} */
let stateOf;

class EventTarget {
  /** @type {TargetState} */
  #state = { listeners: new Map(), limit: require('events').defaultMaxListeners, warned: false };

  static {
    stateOf = (value) => (Object(value) === value && #state in value ? value.#state : undefined);
  }

  /** @param {string} type @param {any} listener @param {any} [options] */
  addEventListener(type, listener, options = undefined) {
    if (arguments.length < 2) throw new (errors().ERR_MISSING_ARGS)('type', 'listener');
    if (listener === null || listener === undefined) return;
    if (Object(listener) !== listener) wrongType('listener', 'EventListener', listener);
    const state = this.#state;
    const capture = captures(options);
    const entries = state.listeners.get(`${type}`) ?? [];
    if (options?.signal?.aborted || entries.some((each) => each.listener === listener && each.capture === capture))
      return;
    const remove = () => this.removeEventListener(type, listener, capture);
    options?.signal?.addEventListener('abort', remove, { once: true, [kUnstoppable]: true });
    entries.push({ listener, capture, once: !!options?.once, unstoppable: !!options?.[kUnstoppable], removed: false });
    state.listeners.set(`${type}`, entries);
    if (state.limit > 0 && entries.length > state.limit && !state.warned) {
      state.warned = true;
      const message =
        `Possible EventTarget memory leak detected. ${entries.length} ${type} listeners added to ` +
        `[${this.constructor.name}]. MaxListeners is ${state.limit}. Use events.setMaxListeners() to increase limit`;
      process.emitWarning(message, 'MaxListenersExceededWarning');
    }
  }

  /** @param {string} type @param {any} listener @param {any} [options] */
  removeEventListener(type, listener, options = undefined) {
    const entries = this.#state.listeners.get(`${type}`) ?? [];
    const at = entries.findIndex((each) => each.listener === listener && each.capture === captures(options));
    if (at >= 0) entries.splice(at, 1)[0].removed = true;
  }

  /** @param {Event} event */
  dispatchEvent(event) {
    if (!(event instanceof Event)) wrongType('event', 'Event', event);
    const flight = flightOf(event);
    if (flight.dispatching) throw new (errors().ERR_EVENT_RECURSION)(event.type);
    flight.target = this;
    flight.dispatching = true;
    const entries = this.#state.listeners.get(event.type) ?? [];
    for (const entry of entries.slice()) {
      if (entry.removed || (flight.halted && !entry.unstoppable)) continue;
      if (entry.once) this.removeEventListener(event.type, entry.listener, entry.capture);
      callListener(this, event, entry.listener);
    }
    flight.dispatching = false;
    return !event.defaultPrevented;
  }
}

/** An event that Node itself sends. @param {string} type */
function trustedEvent(type) {
  const event = new Event(type);
  flightOf(event).trusted = true;
  return event;
}

defineInterface(Event, ['type', 'defaultPrevented', 'cancelable', 'timeStamp']);
defineConstants(Event, { NONE: 0, CAPTURING_PHASE: 1, AT_TARGET: 2, BUBBLING_PHASE: 3 });
defineInterface(CustomEvent);
defineInterface(EventTarget, []);

module.exports = { CustomEvent, Event, EventTarget, kUnstoppable, stateOf, trustedEvent };
