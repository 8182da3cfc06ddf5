// V8 may collect an object at any time, or never. Here it is never; the engine would do it at once.
'use strict';

class WeakRef {
  #target;

  /** @param {WeakKey} target */
  constructor(target) {
    new WeakSet().add(target);
    this.#target = target;
  }

  deref() {
    return this.#target;
  }
}

class FinalizationRegistry {
  #tokens = new WeakSet();

  /** @param {unknown} cleanup */
  constructor(cleanup) {
    if (typeof cleanup !== 'function') throw new TypeError('FinalizationRegistry: cleanup must be callable');
  }

  /** @param {WeakKey} _target @param {unknown} _held @param {WeakKey} [token] */
  register(_target, _held, token) {
    if (token !== undefined) this.#tokens.add(token);
  }

  /** @param {WeakKey} token */
  unregister(token) {
    return this.#tokens.delete(token);
  }
}

for (const { prototype, name } of [WeakRef, FinalizationRegistry]) {
  Object.defineProperty(prototype, Symbol.toStringTag, { value: name, configurable: true });
}

module.exports = { FinalizationRegistry, WeakRef };
