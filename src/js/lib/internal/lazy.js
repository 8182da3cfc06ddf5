// Properties whose module is loaded only when they are first read.
'use strict';

/**
 * Gives `object` each of `names`, with the value that `load()` has under that name. They can be assigned to.
 * @param {object} object @param {string[]} names @param {() => any} load
 */
function lazy(object, names, load, enumerable = true) {
  for (const name of names) {
    /** @param {object} holder @param {unknown} value */
    const settle = (holder, value) => {
      Reflect.defineProperty(holder, name, { value, enumerable, writable: true, configurable: true });
      return value;
    };
    Object.defineProperty(object, name, {
      enumerable,
      configurable: true,
      get: () => settle(object, load()[name]),
      set(value) {
        settle(this, value);
      },
    });
  }
}

module.exports = { lazy };
