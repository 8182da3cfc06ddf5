// assert.throws, rejects, doesNotThrow and doesNotReject.
'use strict';

const { AssertionError, raise } = require('internal/assert/error');
const { validateFunction, wrongType, wrongValue } = require('internal/validators');

const NOTHING = Symbol('nothing thrown');
const inspect = (/** @type {unknown} */ value, options = {}) => require('internal/inspect').inspect(value, options);
const codes = () => require('internal/errors').codes;
const isThenable = (/** @type {any} */ value) => typeof value?.then === 'function' && typeof value.catch === 'function';
const isErrorClass = (/** @type {Function} */ value) =>
  value === Error || Object.prototype.isPrototypeOf.call(Error, value);

/** @param {Function} block */
function thrownBy(block) {
  validateFunction(block, 'fn');
  try {
    block();
  } catch (error) {
    return error;
  }
  return NOTHING;
}

/** @param {any} source a promise, or a function that returns one */
async function rejectionOf(source) {
  const promise = typeof source === 'function' ? source() : source;
  if (!isThenable(promise)) {
    if (typeof source === 'function')
      throw new (codes().ERR_INVALID_RETURN_VALUE)('instance of Promise', 'promiseFn', promise);
    wrongType('promiseFn', ['Function', 'Promise'], source);
  }
  try {
    await promise;
  } catch (error) {
    return error;
  }
  return NOTHING;
}

/** @param {any} actual @param {any} expected @returns {string | undefined} what is wrong */
function checkFields(actual, expected) {
  const compose = (/** @type {unknown} */ a, /** @type {unknown} */ b) =>
    require('internal/assert/message')(a, b, 'deepStrictEqual');
  if (typeof actual !== 'object' || actual === null) return compose(actual, expected);
  const keys = [...Object.keys(expected), ...(expected instanceof Error ? ['name', 'message'] : [])];
  if (keys.length === 0) wrongValue('error', expected, 'may not be an empty object');
  const matches = (/** @type {string} */ key) =>
    typeof actual[key] === 'string' && expected[key] instanceof RegExp && expected[key].test(actual[key]);
  const { deepEqual } = require('internal/util/equal');
  if (keys.every((key) => matches(key) || (key in actual && deepEqual(actual[key], expected[key], 'strict'))))
    return undefined;
  class Comparison {}
  /** @param {any} source */
  const excerpt = (source) =>
    Object.assign(
      new Comparison(),
      ...keys.filter((key) => key in source).map((key) => ({ [key]: (matches(key) ? actual : source)[key] })),
    );
  return compose(excerpt(actual), excerpt(expected));
}

/** @param {any} actual @param {any} expected @returns {string | undefined} what is wrong */
function check(actual, expected) {
  if (expected instanceof RegExp) {
    if (expected.test(String(actual))) return undefined;
    return `The input did not match the regular expression ${expected}. Input:\n\n${inspect(String(actual))}\n`;
  }
  if (typeof expected !== 'function') return checkFields(actual, expected);
  if (expected.prototype !== undefined && actual instanceof expected) return undefined;
  if (isErrorClass(expected)) {
    const lead = `The error is expected to be an instance of "${expected.name}". Received `;
    if (!(actual instanceof Error)) return `${lead}"${inspect(actual, { depth: -1 })}"`;
    const { name } = actual.constructor;
    const received = name === expected.name ? 'an error with identical name but a different prototype.' : `"${name}"`;
    return lead + received + (actual.message ? `\n\nError message:\n\n${actual.message}` : '');
  }
  const verdict = expected.call({}, actual);
  if (verdict === true) return undefined;
  const caught = actual instanceof Error ? `\n\nCaught error:\n\n${actual}` : '';
  const name = expected.name ? `"${expected.name}" ` : '';
  return `The ${name}validation function is expected to return "true". Received ${inspect(verdict)}${caught}`;
}

/** @param {string} operator @param {string} noun @param {any} actual @param {any} expected @param {any} message */
function expectFailure(operator, noun, actual, expected, message) {
  if (typeof expected === 'string' && message === undefined) {
    if ((actual?.message ?? actual) === expected) {
      const what = typeof actual === 'string' ? 'error' : 'error message';
      throw new (codes().ERR_AMBIGUOUS_ARGUMENT)(
        'error/message',
        `The ${what} "${expected}" is identical to the message.`,
      );
    }
    [expected, message] = [undefined, expected];
  } else if (expected !== undefined && expected !== null && Object(expected) !== expected) {
    wrongType('error', ['Object', 'Error', 'Function', 'RegExp'], expected);
  }
  if (actual === NOTHING) {
    const text = `Missing expected ${noun}${expected?.name ? ` (${expected.name})` : ''}${message ? `: ${message}` : '.'}`;
    throw new AssertionError({ operator, expected, message: text });
  }
  const wrong = expected ? check(actual, expected) : undefined;
  if (wrong !== undefined) raise(operator, actual, expected, message, wrong);
}

/** @param {string} operator @param {string} noun @param {any} actual @param {any} expected @param {any} message */
function expectSuccess(operator, noun, actual, expected, message) {
  if (actual === NOTHING) return;
  if (typeof expected === 'string') [expected, message] = [undefined, expected];
  if (expected && typeof expected !== 'function' && !(expected instanceof RegExp))
    wrongType('expected', ['Function', 'RegExp'], expected);
  if (expected && check(actual, expected) !== undefined) throw actual;
  const text = `Got unwanted ${noun}${message ? `: ${message}` : '.'}\nActual message: "${actual?.message}"`;
  throw new AssertionError({ operator, actual, expected, message: text });
}

/** @type {Record<string, (block: any, expected?: unknown, message?: unknown) => unknown>} */
module.exports = {
  throws: (block, expected, message) => expectFailure('throws', 'exception', thrownBy(block), expected, message),
  rejects: async (source, expected, message) =>
    expectFailure('rejects', 'rejection', await rejectionOf(source), expected, message),
  doesNotThrow: (block, expected, message) =>
    expectSuccess('doesNotThrow', 'exception', thrownBy(block), expected, message),
  doesNotReject: async (source, expected, message) =>
    expectSuccess('doesNotReject', 'rejection', await rejectionOf(source), expected, message),
};
