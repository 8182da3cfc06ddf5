// mock.fn, mock.method, mock.getter and mock.setter.
'use strict';

const { refuseRest } = require('internal/refuse');
const { validateFunction, validateInteger, wrongValue } = require('internal/validators');

/** The `mock` property of a mock function. */
class MockFunctionContext {
  /** @type {object[]} */
  #calls = [];
  /** By the number of the call. @type {Map<number, Function>} */
  #once = new Map();
  #implementation;
  #original;
  #putBack;
  #times;

  /** @param {Function} original @param {Function} implementation @param {number} times @param {() => void} [putBack] */
  constructor(original, implementation, times, putBack) {
    this.#original = original;
    this.#implementation = implementation;
    this.#times = times;
    this.#putBack = putBack;
  }

  get calls() {
    return this.#calls.slice();
  }

  callCount() {
    return this.#calls.length;
  }

  /** @param {Function} implementation */
  mockImplementation(implementation) {
    validateFunction(implementation, 'implementation');
    this.#implementation = implementation;
  }

  /** @param {Function} implementation */
  mockImplementationOnce(implementation, onCall = this.#calls.length) {
    validateFunction(implementation, 'implementation');
    validateInteger(onCall, 'onCall', this.#calls.length);
    this.#once.set(onCall, implementation);
  }

  resetCalls() {
    this.#calls = [];
  }

  restore() {
    if (this.#putBack) this.#putBack();
    else this.#implementation = this.#original;
  }

  /** The function that `mock` watches. @param {MockFunctionContext} mock @returns {any} */
  static spy(mock) {
    /** @param {(implementation: Function) => any} invoke @param {unknown[]} args @param {unknown} self @param {Function} [target] */
    function record(invoke, args, self, target) {
      const number = mock.#calls.length;
      const implementation = mock.#once.get(number) ?? mock.#implementation;
      mock.#once.delete(number);
      if (number + 1 === mock.#times) mock.restore();
      let result, error;
      try {
        return (result = invoke(implementation));
      } catch (thrown) {
        throw (error = thrown);
      } finally {
        mock.#calls.push({ arguments: args, error, result, stack: new Error(), target, this: target ? result : self });
      }
    }
    return new Proxy(mock.#original, {
      apply: (_, self, args) => record((implementation) => Reflect.apply(implementation, self, args), args, self),
      construct: (target, args, Class) =>
        record((implementation) => Reflect.construct(implementation, args, Class), args, undefined, target),
      get: (target, key, receiver) => (key === 'mock' ? mock : Reflect.get(target, key, receiver)),
    });
  }
}

/** @param {any[]} args functions, then options @returns {[Function[], any]} */
const sort = (args) => [
  args.filter((each) => typeof each === 'function'),
  args.find((each) => typeof each === 'object') ?? {},
];

class MockTracker {
  /** @type {MockFunctionContext[]} */
  #mocks = [];
  /** @type {import('internal/test/mock_timers').MockTimers | undefined} */
  #timers;

  get timers() {
    return (this.#timers ??= new (require('internal/test/mock_timers').MockTimers)());
  }

  /** @param {Function} original @param {Function} implementation @param {{times?: number}} options @param {() => void} [putBack] */
  #spy(original, implementation, { times = Infinity }, putBack) {
    if (times !== Infinity) validateInteger(times, 'options.times', 1);
    const mock = new MockFunctionContext(original, implementation, times, putBack);
    this.#mocks.push(mock);
    return MockFunctionContext.spy(mock);
  }

  /** @param {unknown[]} args the original, its stand-in and options, each optional */
  fn(...args) {
    const [[original = function () {}, implementation = original], options] = sort(args);
    return this.#spy(original, implementation, options);
  }

  /** @param {object} object @param {string | symbol} name @param {unknown[]} args a stand-in and options, each optional */
  method(object, name, ...args) {
    const [[implementation], options] = sort(args);
    let holder = object;
    while (holder && !Object.hasOwn(holder, name)) holder = Object.getPrototypeOf(holder);
    const slot = options.getter ? 'get' : options.setter ? 'set' : 'value';
    // Reading it turns a lazy export into a plain one.
    if (slot === 'value') Reflect.get(object, name);
    const descriptor = holder && Object.getOwnPropertyDescriptor(holder, name);
    const original = descriptor?.[slot];
    if (!descriptor || typeof original !== 'function') wrongValue('methodName', original, 'must be a method');
    const spy = this.#spy(original, implementation ?? original, options, () =>
      Object.defineProperty(object, name, { ...descriptor }),
    );
    Object.defineProperty(object, name, { ...descriptor, [slot]: spy });
    return spy;
  }

  /** @param {object} object @param {string | symbol} name @param {unknown[]} args */
  getter(object, name, ...args) {
    const [functions, options] = sort(args);
    return this.method(object, name, ...functions, { ...options, getter: true });
  }

  /** @param {object} object @param {string | symbol} name @param {unknown[]} args */
  setter(object, name, ...args) {
    const [functions, options] = sort(args);
    return this.method(object, name, ...functions, { ...options, setter: true });
  }

  restoreAll() {
    for (const mock of this.#mocks.toReversed()) mock.restore();
  }

  reset() {
    this.restoreAll();
    this.#timers?.reset();
    this.#mocks = [];
  }
}
refuseRest(MockTracker.prototype, 'mock', ['module', 'property']);

module.exports = { MockTracker };
