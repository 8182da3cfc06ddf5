// AsyncResource and AsyncLocalStorage. The loop carries a context, as a number, from each callback to those that
// it schedules.
'use strict';

const { current, enter } = require('binding/context');
const { refuseRest } = require('internal/refuse');
const { validateFunction, validateString } = require('internal/validators');

let lastId = 1;

/** The stores of each context. None changes once it is made. @type {Map<object, unknown>[]} */
const contexts = [new Map()];

/** @param {number} context @param {Function} callback @param {unknown} self @param {unknown[]} args */
function callIn(context, callback, self, args) {
  const outer = enter(context);
  try {
    return Reflect.apply(callback, self, args);
  } finally {
    enter(outer);
  }
}

class AsyncResource {
  #id = ++lastId;
  #trigger;
  #context = current();

  /** @param {string} type @param {any} [options] or the trigger's id */
  constructor(type, options) {
    validateString(type, 'type');
    this.#trigger = typeof options === 'number' ? options : (options?.triggerAsyncId ?? 1);
  }

  /** @param {Function} callback @param {unknown} self @param {unknown[]} args */
  runInAsyncScope(callback, self, ...args) {
    return callIn(this.#context, callback, self, args);
  }

  emitDestroy() {
    return this;
  }

  asyncId() {
    return this.#id;
  }

  triggerAsyncId() {
    return this.#trigger;
  }

  /** @param {Function} callback @param {unknown} [self] */
  bind(callback, self) {
    validateFunction(callback, 'fn');
    const resource = this;
    /** @this {unknown} @param {unknown[]} args */
    function bound(...args) {
      return resource.runInAsyncScope(callback, self === undefined ? this : self, ...args);
    }
    return Object.defineProperty(bound, 'length', { value: callback.length });
  }

  /** @param {Function} callback @param {string} [type] @param {unknown} [self] */
  static bind(callback, type, self) {
    return new AsyncResource(type || callback.name || 'bound-anonymous-fn').bind(callback, self);
  }
}

class AsyncLocalStorage {
  #fallback;
  /** The key of its stores, which `disable` replaces. */
  #key = {};

  /** @param {{defaultValue?: unknown, name?: string}} [options] */
  constructor(options) {
    this.#fallback = options?.defaultValue;
    this.name = options?.name ?? '';
  }

  getStore() {
    const stores = contexts[current()];
    return stores.has(this.#key) ? stores.get(this.#key) : this.#fallback;
  }

  /** @param {unknown} store */
  #contextWith(store) {
    return contexts.push(new Map(contexts[current()]).set(this.#key, store)) - 1;
  }

  /** @param {unknown} store @param {Function} callback @param {unknown[]} args */
  run(store, callback, ...args) {
    return callIn(this.#contextWith(store), callback, null, args);
  }

  /** @param {unknown} store */
  enterWith(store) {
    enter(this.#contextWith(store));
  }

  disable() {
    this.#key = {};
  }

  /** @param {Function} callback @param {unknown[]} args */
  exit(callback, ...args) {
    return this.run(undefined, callback, ...args);
  }

  /** @param {Function} callback */
  static bind(callback) {
    return AsyncResource.bind(callback);
  }

  static snapshot() {
    return AsyncResource.bind((/** @type {Function} */ callback, /** @type {unknown[]} */ ...args) => callback(...args));
  }
}

module.exports = { AsyncLocalStorage, AsyncResource };
refuseRest(module.exports, 'async_hooks', [
  'asyncWrapProviders',
  'createHook',
  'executionAsyncId',
  'executionAsyncResource',
  'triggerAsyncId',
]);
