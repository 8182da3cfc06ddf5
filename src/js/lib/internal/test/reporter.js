// Node's `spec` reporter without its durations, which would make every schedule's output differ.
'use strict';

const { Verdict } = require('internal/test/test');

/** @typedef {import('internal/test/test').Test} Test */

/** @param {string} text */
const print = (text) => process.stdout.write(`${text}\n`);

/** @param {Test} test */
function headline({ name, skip, todo, failure }) {
  if (skip) return `﹣ ${name} # ${skip === true ? 'SKIP' : skip}`;
  if (todo) return `${failure ? '⚠' : '✔'} ${name} # ${todo === true ? 'TODO' : todo}`;
  return `${failure ? '✖' : '✔'} ${name}`;
}

/** @param {Test} test */
function tallyOf({ isSuite, skip, todo, failure }) {
  if (isSuite) return 'suites';
  if (skip || todo) return skip ? 'skipped' : 'todo';
  if (!failure) return 'pass';
  return failure.reason instanceof Verdict && failure.reason.kind === 'cancelled' ? 'cancelled' : 'fail';
}

class Reporter {
  #counts = { tests: 0, suites: 0, pass: 0, fail: 0, cancelled: 0, skipped: 0, todo: 0 };
  /** @type {Test[]} */
  #failures = [];

  /** @param {Test} test finished, with all that is in it */
  report(test, indent = '') {
    if (test.children.length > 0) print(`${indent}▶ ${test.name}`);
    for (const child of test.children) this.report(child, `${indent}  `);
    print(indent + headline(test));
    for (const note of test.notes) print(`${indent}ℹ ${note}`);
    if (!test.isSuite) this.#counts.tests++;
    this.#counts[tallyOf(test)]++;
    const reason = test.failure?.reason;
    if (test.failure && !(reason instanceof Verdict && reason.kind === 'inherited')) this.#failures.push(test);
  }

  /** @param {string} text */
  remark(text) {
    print(`ℹ ${text}`);
  }

  summarize() {
    for (const [name, count] of Object.entries(this.#counts)) this.remark(`${name} ${count}`);
    if (this.#failures.length > 0) print('\n✖ failing tests:');
    for (const test of this.#failures) {
      const reason = test.failure?.reason;
      const place = require('internal/process/failures').placeOf(test.origin);
      const file = place && require('binding/path').relative('.', place.file.replace(/^file:\/\//, ''));
      const shown = require('internal/inspect').inspect(reason instanceof Verdict ? reason.message : reason);
      print(`\n${place ? `test at ${file}:${place.line}\n` : ''}${headline(test)}\n${shown.replace(/^/gm, '  ')}`);
    }
  }
}

module.exports = { Reporter };
