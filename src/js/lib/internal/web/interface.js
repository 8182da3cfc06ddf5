// What the web's classes have in common.
'use strict';

/**
 * Gives a class its tag and enumerable members, and has inspect show the named getters as its fields.
 * @param {Function} Class @param {string[]} [shown]
 */
function defineInterface(Class, shown) {
  const { prototype } = Class;
  for (const name of Object.getOwnPropertyNames(prototype)) {
    if (name !== 'constructor') Object.defineProperty(prototype, name, { enumerable: true });
  }
  Object.defineProperty(prototype, Symbol.toStringTag, { value: Class.name, configurable: true });
  if (shown === undefined) return;
  /** @this {any} @param {number} depth @param {object} options @param {Function} inspect */
  function show(depth, options, inspect) {
    const { name } = this.constructor;
    if (depth < 0) return `[${name}]`;
    const fields = Object.fromEntries(/** @type {string[]} */ (shown).map((key) => [key, this[key]]));
    return `${name} ${inspect(fields, { ...options, depth })}`;
  }
  Object.defineProperty(prototype, Symbol.for('nodejs.util.inspect.custom'), {
    value: show,
    writable: true,
    configurable: true,
  });
}

/** @param {Function} Class @param {Record<string, number>} constants go on the class and on its instances */
function defineConstants(Class, constants) {
  for (const [name, value] of Object.entries(constants)) {
    for (const holder of [Class, Class.prototype]) Object.defineProperty(holder, name, { value, enumerable: true });
  }
}

module.exports = { defineConstants, defineInterface };
