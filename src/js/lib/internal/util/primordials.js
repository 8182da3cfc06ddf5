// Built-ins under the names that Node's inspect knows them by, such as ArrayPrototypeMap(array, callback).
// Each is looked up when asked for: the package's own table of all of them took most of its time to load.
'use strict';

/** @type {(method: Function) => Function} */
const uncurryThis = (method) => Function.prototype.call.bind(method);

/** @type {Record<string, any>} */
const SPECIAL = {
  globalThis,
  uncurryThis,
  internalBinding: () => ({ hasIntl: false }),
  TypedArray: Object.getPrototypeOf(Uint8Array),
  SafeMap: Map,
  SafeSet: Set,
  SafeWeakMap: WeakMap,
  SafeStringIterator: String,
  ArrayPrototypePushApply: pushAll,
  SafeArrayPrototypePushApply: pushAll,
};

/** @param {unknown[]} list @param {unknown[]} more */
function pushAll(list, more) {
  for (const each of more) list.push(each);
}

/** @param {string} name @returns {any} */
const holderOf = (name) => SPECIAL[name] ?? Reflect.get(globalThis, name);

/** @param {string} word @returns {any} */
const keyOf = (word) =>
  word.startsWith('Symbol') ? Reflect.get(Symbol, keyOf(word.slice(6))) : word[0].toLowerCase() + word.slice(1);

/** @param {string} name */
function find(name) {
  const whole = holderOf(name);
  if (whole !== undefined) return whole;
  const at = name.indexOf('Prototype');
  if (at < 0 || (name.endsWith('PrototypeOf') && !name.startsWith('ObjectPrototype'))) {
    const [owner] = /^(JSON|[A-Z][a-z]+)/.exec(name) ?? [''];
    return holderOf(owner)[keyOf(name.slice(owner.length))];
  }
  const { prototype } = holderOf(name.slice(0, at));
  const member = name.slice(at + 'Prototype'.length);
  if (member === '') return prototype;
  const getter = member.startsWith('Get') && Object.getOwnPropertyDescriptor(prototype, keyOf(member.slice(3)))?.get;
  return uncurryThis(getter || prototype[keyOf(member)]);
}

module.exports = new Proxy({}, { get: (_, name) => find(String(name)) });
