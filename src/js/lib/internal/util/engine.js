// What inspect must ask the engine: the insides of promises, proxies and iterators.
'use strict';

const native = require('binding/values');
const types = require('util/types');

const ONLY_ENUMERABLE = 2;
const ENTRIES = 2;

/** What a Map's or a Set's iterator has yet to give, without using it up. @param {any} iterator @returns {[unknown[], boolean]} */
function previewIterator(iterator) {
  const [collection, kind] = native.iteratorState(iterator);
  if (collection === undefined) return [[], kind === ENTRIES];
  const twin = /** @type {any} */ (types.isMap(collection) ? Map : Set).prototype[
    ['keys', 'values', 'entries'][kind]
  ].call(collection);
  while (!native.iteratorsMeet(twin, iterator) && !twin.next().done);
  return kind === ENTRIES ? [[...twin].flat(), true] : [[...twin], false];
}

module.exports = {
  types,
  constants: { kPending: 0, kFulfilled: 1, kRejected: 2, ALL_PROPERTIES: 0, ONLY_ENUMERABLE },
  getPromiseDetails: native.promiseState,

  /** @param {unknown} value */
  getProxyDetails(value, withHandler = true) {
    if (!types.isProxy(value)) return undefined;
    return withHandler ? native.proxyState(value) : native.proxyState(value)[0];
  },

  /** @param {unknown} value @param {boolean} [isIterator] */
  previewEntries: (value, isIterator) => (isIterator ? previewIterator(value) : []),

  /** @param {object} list @param {number} filter */
  getOwnNonIndexProperties(list, filter) {
    // Indexes come first.
    const keys = Reflect.ownKeys(list);
    const isIndex = (/** @type {string | symbol} */ key) =>
      typeof key === 'string' && String(Number(key) >>> 0) === key;
    const named = keys.slice(keys.findLastIndex(isIndex) + 1);
    if (filter !== ONLY_ENUMERABLE) return named;
    return named.filter((key) => Object.prototype.propertyIsEnumerable.call(list, key));
  },

  /** @param {any} value */
  getConstructorName: (value) => value.constructor?.name || Object.prototype.toString.call(value).slice(8, -1),
};
