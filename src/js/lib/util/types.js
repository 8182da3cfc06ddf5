// util.types, by the engine's own class of each value, which no prototype or tag can fake.
'use strict';

const { classOf } = require('binding/values');

/** @param {unknown[]} samples @returns {(value: unknown) => boolean} */
function like(...samples) {
  const classes = samples.map(classOf);
  return (value) => classes.includes(classOf(value));
}

function strictArguments() {
  return arguments;
}

const typedArrayName = /** @type {() => string | undefined} */ (
  Object.getOwnPropertyDescriptor(Object.getPrototypeOf(Uint8Array.prototype), Symbol.toStringTag)?.get
);
const [asyncFunction, generatorFunction, asyncGeneratorFunction] = [
  async () => {},
  function* () {},
  async function* () {},
];
const argumentsClass = classOf(strictArguments());
const isProxy = like(new Proxy({}, {}));

/** @type {Record<string, (value: any) => boolean>} */
const types = {
  isAnyArrayBuffer: like(new ArrayBuffer(0), new SharedArrayBuffer(0)),
  // The class of a sloppy function's arguments comes next.
  isArgumentsObject: (value) => classOf(value) === argumentsClass || classOf(value) === argumentsClass + 1,
  isArrayBuffer: like(new ArrayBuffer(0)),
  isArrayBufferView: ArrayBuffer.isView,
  isAsyncFunction: like(asyncFunction, asyncGeneratorFunction),
  isBigIntObject: like(Object(0n)),
  isBooleanObject: like(Object(false)),
  isBoxedPrimitive: like(...[0n, false, 0, '', Symbol.iterator].map(Object)),
  isCryptoKey: () => false,
  isDataView: like(new DataView(new ArrayBuffer(0))),
  isDate: like(new Date(0)),
  isEventTarget: (value) => require('internal/web/event_target').stateOf(value) !== undefined,
  isExternal: () => false,
  isGeneratorFunction: like(generatorFunction, asyncGeneratorFunction),
  isGeneratorObject: like(generatorFunction(), asyncGeneratorFunction()),
  isKeyObject: (value) => value?.[Symbol.toStringTag] === 'KeyObject',
  isMap: like(new Map()),
  isMapIterator: like(new Map().keys()),
  isModuleNamespaceObject: (value) =>
    classOf(value) !== 0 &&
    !isProxy(value) &&
    Object.getPrototypeOf(value) === null &&
    value[Symbol.toStringTag] === 'Module',
  isNativeError: like(new Error()),
  isNumberObject: like(Object(0)),
  isPromise: like(Promise.resolve()),
  isProxy,
  isRegExp: like(/./),
  isSet: like(new Set()),
  isSetIterator: like(new Set().keys()),
  isSharedArrayBuffer: like(new SharedArrayBuffer(0)),
  isStringObject: like(Object('')),
  isSymbolObject: like(Object(Symbol.iterator)),
  isTypedArray: (value) => typedArrayName.call(value) !== undefined,
  isWeakMap: like(new WeakMap()),
  isWeakSet: like(new WeakSet()),
};
for (const kind of 'Uint8 Uint8Clamped Uint16 Uint32 Int8 Int16 Int32 Float16 Float32 Float64 BigInt64 BigUint64'.split(
  ' ',
)) {
  types[`is${kind}Array`] = (value) => typedArrayName.call(value) === `${kind}Array`;
}

module.exports = types;
