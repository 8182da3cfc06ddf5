// The messages that assert writes for two values, as Node 24 words them.
'use strict';

const { inspect } = require('internal/inspect');

/** @type {Record<string, string>} */
const HEADINGS = {
  strictEqual: 'Expected values to be strictly equal:',
  deepStrictEqual: 'Expected values to be strictly deep-equal:',
  partialDeepStrictEqual: 'Expected values to be partially and strictly deep-equal:',
  deepEqual: 'Expected values to be loosely deep-equal:',
  notStrictEqual: 'Expected "actual" to be strictly unequal to:',
  notDeepStrictEqual: 'Expected "actual" not to be strictly deep-equal to:',
  notDeepEqual: 'Expected "actual" not to be loosely deep-equal to:',
};
/** How many unchanged lines in a row are shown. */
const CONTEXT = 5;

/** @param {unknown} value @returns {string} */
const show = (value) =>
  inspect(value, {
    compact: false,
    customInspect: false,
    depth: 1000,
    maxArrayLength: Infinity,
    sorted: true,
    getters: true,
  });

const isReference = (/** @type {unknown} */ value) => Object(value) === value;

/** @param {string} text @param {number} limit */
const shorten = (text, limit) => (text.length > limit ? `${text.slice(0, limit - 3)}...` : text);

/** An error without its stack, which would only clutter the diff. @param {any} error */
function bare(error) {
  const copy = Object.assign(Object.create(Object.getPrototypeOf(error)), error);
  for (const key of ['message', 'cause']) if (key in error) Object.defineProperty(copy, key, { value: error[key] });
  return Object.defineProperty(copy, 'stack', { value: '' });
}

/** @param {string[]} actual @param {string[]} expected @param {boolean} ignoreCommas */
function diffLines(actual, expected, ignoreCommas) {
  /** @param {string} a @param {string} b */
  const comparator = (a, b) => a === b || (ignoreCommas && (`${a},` === b || a === `${b},`));
  const changes = require('npm/diff').diffArrays(actual, expected, { comparator });
  const lines = [];
  let skipped = false;
  let at = 0;
  for (const change of changes) {
    if (change.added || change.removed) {
      lines.push(...change.value.map((/** @type {string} */ line) => `${change.removed ? '+' : '-'} ${line}`));
    } else {
      const same = change.value.map((/** @type {string} */ line, /** @type {number} */ i) =>
        line.endsWith(',') ? `  ${line}` : `  ${actual[at + i]}`,
      );
      if (change === changes.at(-1)) same.splice(CONTEXT);
      if (same.length > CONTEXT + 2) skipped = same.splice(CONTEXT, same.length - CONTEXT - 1, '...').length > 0;
      lines.push(...same);
    }
    if (!change.added) at += change.count;
  }
  return `${skipped ? '... Skipped lines\n' : ''}\n${lines.join('\n')}`;
}

/** @param {unknown} actual @param {unknown} expected @param {string} operator @param {string} [heading] */
function difference(actual, expected, operator, heading) {
  const [left, right] = [show(actual), show(expected)];
  const references = isReference(actual) && isReference(expected);
  const title =
    heading ??
    (operator === 'strictEqual' && references
      ? 'Expected "actual" to be reference-equal to "expected":'
      : HEADINGS[operator]);
  if (left === right && references) {
    const lines = left.split('\n');
    const shown = lines.length > 50 ? `\n... Skipped lines\n\n${lines.slice(0, 50).join('\n')}\n...}` : `\n\n${left}`;
    return `${heading ?? 'Values have same structure but are not reference-equal:'}${shown}\n`;
  }
  const legend = `${title}\n+ actual - expected\n`;
  if (references || left.includes('\n') || right.includes('\n')) {
    return `${legend}${diffLines(left.split('\n'), right.split('\n'), typeof actual === 'object')}\n`;
  }
  const quotes = 2 * [actual, expected].filter((value) => typeof value === 'string').length;
  if (left.length + right.length - quotes <= 12 && (actual !== 0 || expected !== 0))
    return `${title}\n\n${left} !== ${right}\n`;
  const first = left.split('').findIndex((character, i) => character !== right[i]);
  const pointer = quotes === 4 && left.length + right.length <= 80 && first >= 3 ? `\n${' '.repeat(first + 2)}^` : '';
  return `${legend}\n+ ${left}\n- ${right}${pointer}\n`;
}

/** For values that should have differed. @param {unknown} value @param {string} operator */
function sameness(value, operator) {
  const title =
    operator === 'notStrictEqual' && isReference(value)
      ? 'Expected "actual" not to be reference-equal to "expected":'
      : HEADINGS[operator];
  const lines = show(value).split('\n');
  if (lines.length > 50) lines.splice(46, Infinity, '...');
  return lines.length > 1
    ? `${title}\n\n${lines.join('\n')}\n`
    : `${title}${lines[0].length > 5 ? '\n\n' : ' '}${lines[0]}`;
}

/** @param {unknown} actual @param {unknown} expected @param {string} operator @param {string} [given] the user's own message */
module.exports = function compose(actual, expected, operator, given) {
  if (actual instanceof Error && expected instanceof Error) [actual, expected] = [bare(actual), bare(expected)];
  if (/^(strict|deepStrict|partialDeepStrict)Equal$/.test(operator))
    return difference(actual, expected, operator, given);
  if (given !== undefined) return given;
  if (operator === 'notStrictEqual' || operator === 'notDeepStrictEqual') return sameness(actual, operator);
  const [left, right] = [shorten(show(actual), 512), shorten(show(expected), 512)];
  if (operator === 'deepEqual') return `${HEADINGS[operator]}\n\n${left}\n\nshould loosely deep-equal\n\n${right}`;
  if (operator !== 'notDeepEqual') return `${left} ${operator} ${right}`;
  if (left === right) return `${HEADINGS[operator]}\n\n${left}`;
  return `Expected values not to be loosely deep-equal:\n\n${left}\n\nshould not loosely deep-equal\n\n${right}`;
};
