// Node's `spec` reporter without its durations, which would make every schedule's output differ.
'use strict';

const { nextTick } = require('binding/timers');
const { Verdict } = require('internal/test/test');

/** @typedef {import('internal/test/test').Test} Test */

/** As "file:line:column" of the called name, where the engine gives its parenthesis. @param {Error} origin */
function whereWritten(origin) {
  const place = require('internal/process/failures').placeOf(origin);
  if (!place) return undefined;
  const line = require('internal/modules/files').sourceOf(place.file)?.split('\n', place.line)[place.line - 1] ?? '';
  const column = line.slice(0, place.column - 1).search(/[\w$]*$/) + 1;
  return `${require('binding/path').relative('.', place.file.replace(/^file:\/\//, ''))}:${place.line}:${column}`;
}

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

  /** For each test whose heading is out, how many of its children are. @type {Map<Test, number>} */
  #reported = new Map();
  /** @type {string[]} */
  #lastRemarks = [];
  #unwritten = '';

  /** Node's report passes through streams, so what tests print before the next tick overtakes it. @param {string} line */
  #print(line) {
    if (!this.#unwritten) nextTick(() => this.#flush());
    this.#unwritten += `${line}\n`;
  }

  #flush() {
    const text = this.#unwritten;
    this.#unwritten = '';
    if (text) process.stdout.write(text);
  }

  /** Reports what has finished below `parent`, up to the first test that has not. @param {Test} parent */
  catchUp(parent) {
    for (let child; (child = parent.children[this.#reported.get(parent) ?? 0]); ) {
      this.catchUp(child);
      if (child.state !== 'over') return;
      this.#report(child);
    }
  }

  /** @param {Test} test */
  #report(test) {
    const ancestors = test.ancestors();
    for (const [depth, ancestor] of ancestors.entries()) {
      if (depth > 0 && !this.#reported.has(ancestor)) this.#print(`${'  '.repeat(depth - 1)}▶ ${ancestor.name}`);
      this.#reported.set(ancestor, (this.#reported.get(ancestor) ?? 0) + Number(ancestor === test.parent));
    }
    const indent = '  '.repeat(ancestors.length - 1);
    this.#print(indent + headline(test));
    for (const note of test.notes) this.#print(`${indent}ℹ ${note}`);
    if (!test.isSuite) this.#counts.tests++;
    this.#counts[tallyOf(test)]++;
    const reason = test.failure?.reason;
    if (test.failure && !(reason instanceof Verdict && reason.kind === 'inherited')) this.#failures.push(test);
  }

  /** @param {string} text */
  remarkAtEnd(text) {
    this.#lastRemarks.push(text);
  }

  summarize() {
    for (const text of this.#lastRemarks) this.#print(`ℹ ${text}`);
    for (const [name, count] of Object.entries(this.#counts)) this.#print(`ℹ ${name} ${count}`);
    if (this.#failures.length > 0) this.#print('\n✖ failing tests:');
    for (const test of this.#failures) {
      const reason = test.failure?.reason;
      const place = whereWritten(test.origin);
      const shown = require('internal/inspect').inspect(reason instanceof Verdict ? reason.message : reason);
      this.#print(`\n${place ? `test at ${place}\n` : ''}${headline(test)}\n${shown.replace(/^/gm, '  ')}`);
    }
    this.#flush();
  }
}

module.exports = { Reporter, whereWritten };
