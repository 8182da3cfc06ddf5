'use strict';

/** @type {Record<string, any>} */
const types = require('util/types');

const ERRORS = ['Error', 'EvalError', 'RangeError', 'ReferenceError', 'SyntaxError', 'TypeError', 'URIError'];
const OPAQUE = [
  'Promise',
  'WeakMap',
  'WeakSet',
  'Proxy',
  'GeneratorObject',
  'MapIterator',
  'SetIterator',
  'SymbolObject',
];
const globals = /** @type {Record<string, any>} */ (globalThis);
const tagOf = (/** @type {unknown} */ value) => Object.prototype.toString.call(value).slice(8, -1);

/** @param {string} message */
const cloneError = (message) => new (require('internal/web/dom_exception').DOMException)(message, 'DataCloneError');

/** @param {object} object @param {string} key @param {unknown} value @param {boolean} enumerable */
const put = (object, key, value, enumerable) =>
  Object.defineProperty(object, key, { value, enumerable, writable: true, configurable: true });

/** @param {any} value @param {Map<unknown, unknown>} copies @returns {any} */
function clone(value, copies) {
  if (typeof value === 'symbol' || typeof value === 'function')
    throw cloneError(`${String(value)} could not be cloned.`);
  if (typeof value !== 'object' || value === null) return value;
  if (copies.has(value)) return copies.get(value);
  if (OPAQUE.some((kind) => types[`is${kind}`](value))) throw cloneError(`#<${tagOf(value)}> could not be cloned.`);
  const inner = (/** @type {unknown} */ part) => clone(part, copies);
  /** @template T @param {T} copy @returns {T} */
  const keep = (copy) => {
    copies.set(value, copy);
    return copy;
  };

  if (types.isBoxedPrimitive(value)) return keep(Object(value.valueOf()));
  if (types.isDate(value)) return keep(new Date(value.getTime()));
  if (types.isRegExp(value)) return keep(new RegExp(value.source, value.flags));
  if (types.isSharedArrayBuffer(value)) return value;
  if (types.isArrayBuffer(value)) return keep(value.slice(0));
  if (ArrayBuffer.isView(value)) {
    const length = /** @type {any} */ (value).length ?? value.byteLength;
    return keep(new globals[tagOf(value)](inner(value.buffer), value.byteOffset, length));
  }
  if (tagOf(value) === 'Blob') return keep(value.slice(0, value.size, value.type));
  if (tagOf(value) === 'DOMException') return keep(new globals.DOMException(value.message, value.name));
  if (tagOf(value) === 'URL') throw cloneError('Cannot clone object of unsupported type.');
  if (types.isMap(value)) {
    const copy = keep(new Map());
    for (const [key, each] of [...value]) copy.set(inner(key), inner(each));
    return copy;
  }
  if (types.isSet(value)) {
    const copy = keep(new Set());
    for (const each of [...value]) copy.add(inner(each));
    return copy;
  }
  if (types.isNativeError(value)) {
    const copy = keep(new globals[ERRORS.includes(value.name) ? value.name : 'Error']());
    for (const key of ['stack', 'message', 'cause'])
      if (Object.hasOwn(value, key)) put(copy, key, inner(value[key]), false);
    return copy;
  }
  const copy = keep(Array.isArray(value) ? new Array(value.length) : {});
  for (const key of Object.keys(value)) put(copy, key, inner(value[key]), true);
  return copy;
}

/** @param {unknown} value @param {{transfer?: Iterable<any>}} [options] */
function structuredClone(value, options = undefined) {
  if (arguments.length === 0) throw new (require('internal/errors').codes.ERR_MISSING_ARGS)('value');
  const moved = [...(options?.transfer ?? [])];
  if (!moved.every(types.isArrayBuffer))
    require('internal/refuse').refuse('structuredClone of a transfer other than an ArrayBuffer');
  const copy = clone(value, new Map());
  for (const memory of moved) memory.transfer();
  return copy;
}

module.exports = { structuredClone };
