// assert. A check that holds loads little: messages, deep comparison and `throws` come on first use.
'use strict';

const { lazy } = require('internal/lazy');

/** @type {(operator: string, actual: unknown, expected: unknown, message: unknown, fallback?: string) => never} */
const raise = (...args) => require('internal/assert/error').raise(...args);
const inspect = (/** @type {unknown} */ value) => require('internal/inspect').inspect(value);

/** @param {unknown[]} args */
function ok(...args) {
  if (args[0]) return;
  const fallback =
    args.length === 0 ? 'No value argument passed to `assert.ok()`' : require('internal/assert/source')();
  raise('==', args[0], true, args[1], fallback);
}

/** @param {string} operator @param {(actual: any, expected: any) => boolean} holds */
function comparison(operator, holds) {
  /** @param {unknown} actual @param {unknown} expected @param {unknown} [message] */
  return function (actual, expected, message) {
    if (arguments.length < 2) throw new (require('internal/errors').codes.ERR_MISSING_ARGS)('actual', 'expected');
    if (!holds(actual, expected)) raise(operator, actual, expected, message);
  };
}

/** @param {string} operator @param {'loose' | 'strict' | 'partial'} mode @param {boolean} wanted */
const deep = (operator, mode, wanted) =>
  comparison(operator, (a, b) => require('internal/util/equal').deepEqual(a, b, mode) === wanted);

/** @param {string} operator @param {boolean} wanted */
function matching(operator, wanted) {
  /** @param {unknown} text @param {RegExp} pattern @param {unknown} [message] */
  return (text, pattern, message) => {
    if (!(pattern instanceof RegExp)) require('internal/validators').wrongType('regexp', 'RegExp', pattern);
    if (typeof text === 'string' && pattern.test(text) === wanted) return;
    const fallback =
      typeof text === 'string'
        ? `The input ${wanted ? 'did' : 'was expected to'} not match the regular expression ${pattern}. Input:\n\n${inspect(text)}\n`
        : `The "string" argument must be of type string. Received type ${typeof text} (${inspect(text)})`;
    raise(operator, text, pattern, message, fallback);
  };
}

/** @param {unknown} a @param {unknown} b */
// eslint-disable-next-line eqeqeq -- this is what assert.equal means
const looselyEqual = (a, b) => a == b || Object.is(a, b);

const checks = {
  ok,
  fail: (/** @type {unknown} */ message) => raise('fail', undefined, undefined, message, 'Failed'),
  equal: comparison('==', looselyEqual),
  notEqual: comparison('!=', (a, b) => !looselyEqual(a, b)),
  deepEqual: deep('deepEqual', 'loose', true),
  notDeepEqual: deep('notDeepEqual', 'loose', false),
  deepStrictEqual: deep('deepStrictEqual', 'strict', true),
  notDeepStrictEqual: deep('notDeepStrictEqual', 'strict', false),
  strictEqual: comparison('strictEqual', Object.is),
  notStrictEqual: comparison('notStrictEqual', (a, b) => !Object.is(a, b)),
  partialDeepStrictEqual: deep('partialDeepStrictEqual', 'partial', true),
  match: matching('match', true),
  doesNotMatch: matching('doesNotMatch', false),

  /** @param {any} value */
  ifError(value) {
    if (value === null || value === undefined) return;
    const described = typeof value.message === 'string' ? value.message || value.constructor.name : inspect(value);
    raise('ifError', value, null, `ifError got unwanted exception: ${described}`);
  },
};

const strict = (/** @type {unknown[]} */ ...args) => ok(...args);
for (const assert of [ok, strict]) {
  Object.assign(assert, checks, { strict });
  lazy(assert, ['AssertionError'], () => require('internal/assert/error'));
  lazy(assert, ['throws', 'rejects', 'doesNotThrow', 'doesNotReject'], () => require('internal/assert/thrown'));
  require('internal/refuse').refuseRest(assert, 'assert', ['Assert', 'CallTracker']);
}
Object.assign(strict, {
  equal: checks.strictEqual,
  notEqual: checks.notStrictEqual,
  deepEqual: checks.deepStrictEqual,
  notDeepEqual: checks.notDeepStrictEqual,
});

module.exports = ok;
