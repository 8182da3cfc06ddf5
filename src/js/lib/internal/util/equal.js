// Deep comparison, by the rules that the documentation of `assert` gives for each of its three modes.
'use strict';

/** @type {Record<string, any>} */
const types = require('util/types');
const { getOwnNonIndexProperties, constants } = require('internal/util/engine');

/** @typedef {'loose' | 'strict' | 'partial'} Mode */

const { hasOwn } = Object;
const tagOf = (/** @type {unknown} */ value) => Object.prototype.toString.call(value);
const isObject = (/** @type {unknown} */ value) => typeof value === 'object' && value !== null;
const isError = (/** @type {unknown} */ value) => types.isNativeError(value) || value instanceof Error;
const enumerable = (/** @type {object} */ object, /** @type {PropertyKey} */ key) =>
  Object.prototype.propertyIsEnumerable.call(object, key);

/** @param {any} memory */
const bytesOf = (memory) =>
  ArrayBuffer.isView(memory)
    ? new Uint8Array(memory.buffer, memory.byteOffset, memory.byteLength)
    : new Uint8Array(memory);

/** Two values are equal only if each of these says the same of both. */
const KINDS = [
  Array.isArray,
  ArrayBuffer.isView,
  isError,
  ...['Date', 'RegExp', 'Map', 'Set', 'AnyArrayBuffer', 'BoxedPrimitive'].map((kind) => types[`is${kind}`]),
];

class Comparison {
  /** The pairs being compared, outermost first. @type {object[]} */
  #lefts = [];
  /** @type {object[]} */
  #rights = [];

  /** @param {Mode} mode in partial mode the left value may have more */
  constructor(mode) {
    this.loose = mode === 'loose';
    this.partial = mode === 'partial';
  }

  /** @param {any} a @param {any} b @returns {boolean} */
  equal(a, b) {
    if (!isObject(a) || !isObject(b)) {
      // eslint-disable-next-line eqeqeq -- this is what loose means
      return Object.is(a, b) || (this.loose && !isObject(a) && !isObject(b) && a == b);
    }
    if (a === b) return true;
    if (!this.loose && !this.partial && Object.getPrototypeOf(a) !== Object.getPrototypeOf(b)) return false;
    if (tagOf(a) !== tagOf(b) || KINDS.some((is) => is(a) !== is(b))) return false;
    const [left, right] = [this.#lefts.indexOf(a), this.#rights.indexOf(b)];
    if (left >= 0 || right >= 0) return left === right;
    this.#lefts.push(a);
    this.#rights.push(b);
    const same = this.#contents(a, b) && this.#properties(a, b);
    this.#lefts.pop();
    this.#rights.pop();
    return same;
  }

  /** @param {any} a @param {any} b */
  #contents(a, b) {
    if (Array.isArray(a)) return this.#lists(a, b);
    if (this.loose && types.isTypedArray(a)) return this.#lists(a, b);
    if (ArrayBuffer.isView(a) || types.isAnyArrayBuffer(a)) return this.#lists(bytesOf(a), bytesOf(b));
    if (types.isDate(a)) return Object.is(a.getTime(), b.getTime());
    if (types.isRegExp(a)) return a.source === b.source && a.flags === b.flags && a.lastIndex === b.lastIndex;
    if (types.isBoxedPrimitive(a)) return Object.is(a.valueOf(), b.valueOf());
    if (types.isSet(a) || types.isMap(a)) return this.#collections(a, b);
    if (isError(a)) return this.#errors(a, b);
    if (tagOf(a) === '[object URL]') return a.href === b.href;
    return !types.isWeakMap(a) && !types.isWeakSet(a) && !types.isPromise(a);
  }

  /** @param {ArrayLike<unknown>} a @param {ArrayLike<unknown>} b */
  #lists(a, b) {
    if (this.partial) {
      let found = 0;
      for (let i = 0; i < a.length && found < b.length; i++) {
        if (!hasOwn(b, found) || (hasOwn(a, i) && this.equal(a[i], b[found]))) found++;
      }
      return found === b.length;
    }
    if (a.length !== b.length) return false;
    for (let i = 0; i < a.length; i++) {
      if (hasOwn(a, i) !== hasOwn(b, i) || !this.equal(a[i], b[i])) return false;
    }
    return true;
  }

  /** @param {any} a @param {any} b two sets or two maps */
  #collections(a, b) {
    if (this.partial ? a.size < b.size : a.size !== b.size) return false;
    const isMap = types.isMap(a);
    const unmatched = new Map(a.entries());
    /** @param {unknown} key @param {unknown} value */
    const take = (key, value) => {
      const fits = (/** @type {unknown} */ candidate) => !isMap || this.equal(unmatched.get(candidate), value);
      if (unmatched.has(key) && fits(key)) return unmatched.delete(key);
      for (const candidate of unmatched.keys()) {
        if (this.equal(candidate, key) && fits(candidate)) return unmatched.delete(candidate);
      }
      return false;
    };
    return [...b.entries()].every(([key, value]) => take(key, value));
  }

  /** @param {any} a @param {any} b */
  #errors(a, b) {
    return ['message', 'name', 'cause', 'errors'].every((key) => {
      if (this.partial && (b[key] === undefined || b[key] === '')) return true;
      return (key !== 'cause' || hasOwn(a, key) === hasOwn(b, key)) && this.equal(a[key], b[key]);
    });
  }

  /** @param {any} value @returns {PropertyKey[]} */
  #keys(value) {
    const isList = Array.isArray(value) || types.isTypedArray(value);
    const keys = isList
      ? getOwnNonIndexProperties(value, constants.ONLY_ENUMERABLE)
      : Reflect.ownKeys(value).filter((key) => enumerable(value, key));
    return this.loose ? keys.filter((/** @type {PropertyKey} */ key) => typeof key === 'string') : keys;
  }

  /** @param {any} a @param {any} b */
  #properties(a, b) {
    const keys = this.#keys(b);
    if (this.partial) return keys.every((key) => hasOwn(a, key) && this.equal(a[key], b[key]));
    return (
      keys.length === this.#keys(a).length && keys.every((key) => enumerable(a, key) && this.equal(a[key], b[key]))
    );
  }
}

/** @param {unknown} actual @param {unknown} expected @param {Mode} mode */
const deepEqual = (actual, expected, mode) => new Comparison(mode).equal(actual, expected);

module.exports = { deepEqual, isError };
