// AsyncResource. The engine has no hooks on promises, so nothing can follow a context across an `await`:
// AsyncLocalStorage can be made, as packages do while they load, but refuses to hold a store.
'use strict';

const { refuseRest } = require('internal/refuse');
const { validateFunction, validateString } = require('internal/validators');

let lastId = 1;

class AsyncResource {
  #id = ++lastId;
  #trigger;

  /** @param {string} type @param {any} [options] or the trigger's id */
  constructor(type, options) {
    validateString(type, 'type');
    this.#trigger = typeof options === 'number' ? options : (options?.triggerAsyncId ?? 1);
  }

  /** @param {Function} callback @param {unknown} self @param {unknown[]} args */
  runInAsyncScope(callback, self, ...args) {
    return Reflect.apply(callback, self, args);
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

/** Since no store is ever set, these answers are the true ones. */
class AsyncLocalStorage {
  #fallback;

  /** @param {{defaultValue?: unknown}} [options] */
  constructor(options) {
    this.#fallback = options?.defaultValue;
  }

  getStore() {
    return this.#fallback;
  }

  disable() {}

  /** @param {Function} callback @param {unknown[]} args */
  exit(callback, ...args) {
    return callback(...args);
  }

  /** @param {Function} callback */
  static bind(callback) {
    return AsyncResource.bind(callback);
  }

  static snapshot() {
    return (/** @type {Function} */ callback, /** @type {unknown[]} */ ...args) => callback(...args);
  }
}
refuseRest(AsyncLocalStorage.prototype, 'AsyncLocalStorage', ['run', 'enterWith']);

module.exports = { AsyncLocalStorage, AsyncResource };
refuseRest(module.exports, 'async_hooks', [
  'asyncWrapProviders',
  'createHook',
  'executionAsyncId',
  'executionAsyncResource',
  'triggerAsyncId',
]);
