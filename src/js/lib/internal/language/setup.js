// Makes the engine's built-ins virtual where they read the world, and adds those of V8 that it lacks.
'use strict';

const clock = require('binding/clock');
const { major } = require('internal/profile');

/** @param {object} object @param {string} name @param {unknown} value */
const define = (object, name, value) => Object.defineProperty(object, name, { value, writable: true, configurable: true });

/** Methods whose code is loaded when one is first called. @param {object} object @param {string} table @param {string[]} names */
function defineLater(object, table, names) {
  for (const name of names) {
    const { [name]: method } = {
      /** @param {unknown[]} args */
      [name](...args) {
        const tables = /** @type {any} */ (require('internal/language/methods'));
        return Reflect.apply(tables[table][name], this, args);
      },
    };
    define(object, name, method);
  }
}

const EngineDate = Date;
const VirtualDate = clock.virtualDate(EngineDate);
Object.defineProperties(VirtualDate, { name: { value: 'Date' }, prototype: { value: EngineDate.prototype } });
define(VirtualDate, 'now', clock.now);
define(VirtualDate, 'parse', EngineDate.parse);
define(VirtualDate, 'UTC', EngineDate.UTC);
define(EngineDate.prototype, 'constructor', VirtualDate);
define(globalThis, 'Date', VirtualDate);
define(Math, 'random', clock.random);
Reflect.deleteProperty(globalThis, 'InternalError');

for (const name of ['dispose', 'asyncDispose']) {
  Object.defineProperty(Symbol, name, { value: major < 24 ? Symbol.for(`nodejs.${name}`) : Symbol(`Symbol.${name}`) });
}

const { sort: engineSort, toSorted: engineToSorted } = Array.prototype;
/** @type {ThisType<any> & Record<string, (compare: any) => unknown>} */
const sorters = {
  sort(compare) {
    if (typeof compare !== 'function') return engineSort.call(this, compare);
    return require('internal/language/sort').sort(this, compare);
  },
  toSorted(compare) {
    if (typeof compare !== 'function') return engineToSorted.call(this, compare);
    return require('internal/language/sort').sort(Array.prototype.toSpliced.call(this, 0, 0), compare);
  },
};
for (const name in sorters) define(Array.prototype, name, sorters[name]);

defineLater(Date.prototype, 'date', ['toString', 'toTimeString', 'toLocaleString', 'toLocaleDateString', 'toLocaleTimeString']);
defineLater(Number.prototype, 'number', ['toLocaleString']);
defineLater(BigInt.prototype, 'number', ['toLocaleString']);
defineLater(String.prototype, 'string', ['localeCompare']);
defineLater(String.prototype, 'casing', ['toLocaleLowerCase', 'toLocaleUpperCase']);
defineLater(Atomics, 'atomics', ['wait', 'waitAsync']);
if (major >= 22) defineLater(Array, 'array', ['fromAsync']);
