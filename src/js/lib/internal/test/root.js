// The top of the tree of tests: when they start, whose an uncaught error is, and how the run ends.
'use strict';

const { Test, Verdict } = require('internal/test/test');
const { Reporter } = require('internal/test/reporter');

class Root extends Test {
  /** Suites whose async bodies have not returned. @type {Map<Test, Promise<unknown>>} */
  building = new Map();
  /** Those of them that may have resumed after an await. @type {Set<Test>} */
  #resumed = new Set();
  /** The test or suite whose code is on the stack. @type {Test | undefined} */
  #current;
  #reporter = new Reporter();
  #started = false;
  #failed = false;

  constructor() {
    super(undefined, false, '<root>', {});
  }

  /** Where a call of `test` or of a hook belongs. @returns {Test} */
  currentParent() {
    if (!this.#started) this.#start();
    if (this.#current) return this.#current;
    if (this.#resumed.size > 1)
      require('internal/refuse').refuse('declaring a test after an await, in one of several async suites');
    return [...this.#resumed][0] ?? this;
  }

  /** @param {Test} test @param {() => unknown} work */
  within(test, work) {
    const outer = this.#current;
    this.#current = test;
    try {
      return work();
    } finally {
      this.#current = outer;
    }
  }

  /** Runs a suite's body, which declares what is in it. @param {Test} suite */
  build(suite) {
    let returned = false;
    /** @type {any} */
    let result;
    // Queued first, so that it runs before the body can resume.
    if (Object.prototype.toString.call(suite.body) === '[object AsyncFunction]') {
      queueMicrotask(() => {
        if (!returned && require('binding/values').promiseState(result)[0] === 0) this.#resumed.add(suite);
      });
    }
    try {
      result = this.within(suite, () => suite.body?.call(suite.context, suite.context));
    } catch (error) {
      suite.fail(error);
    }
    if (!(result instanceof Promise)) return;
    const settle = () => {
      returned = true;
      this.#resumed.delete(suite);
    };
    this.building.set(
      suite,
      result.then(settle, (error) => [settle(), suite.fail(error)]),
    );
  }

  #start() {
    this.#started = true;
    queueMicrotask(async () => {
      await undefined;
      this.open = true;
      this.startChildren();
    });
    process.on('uncaughtException', (error) => this.#blame(error));
    process.on('unhandledRejection', (reason) => this.#blame(reason));
    process.on('beforeExit', () => this.#end());
  }

  /** With no async context to go by, a stray error belongs to the innermost running test. @param {unknown} error */
  #blame(error) {
    /** @type {(test: Test) => Test} */
    const innermost = (test) => {
      const child = test.children.find((each) => each.state === 'running');
      return child ? innermost(child) : test;
    };
    const test = innermost(this);
    if (test !== this) test.interrupt(error);
    else this.#failRun('outside any test', error);
  }

  /** @param {string} subject @param {any} reason @param {Error} [origin] */
  #failRun(subject, reason, origin) {
    const { placeOf, summary } = require('internal/process/failures');
    const place = placeOf(reason) ?? placeOf(origin);
    const text = `${subject}: ${reason instanceof Verdict ? reason.message : summary(reason)}`;
    require('binding/process').fail(text, place?.file, place?.line);
    if (!origin) this.#reporter.remark(text);
    this.#failed = true;
    process.exitCode = 1;
  }

  /** @param {Test} test that has its verdict */
  note(test) {
    if (test === this) return;
    if (test.failure && !test.todo) {
      // A test that was cancelled is not the cause if its parent had failed already.
      const culprit = test.parent?.failure && test.parent !== this ? test.parent : test;
      this.#failRun(
        `${culprit.isSuite ? 'suite' : 'test'} ${JSON.stringify(culprit.name)}`,
        culprit.failure?.reason,
        culprit.origin,
      );
    }
    if (test.parent !== this) return;
    this.#reporter.report(test);
    if (this.waiting.length === 0) this.#cleanUp();
  }

  async #cleanUp() {
    // The script may be awaiting this test, to declare the next.
    for (let hop = 0; hop < 3; hop++) await undefined;
    if (this.children.some((child) => child.state !== 'over') || this.hooks.after.length === 0) return;
    await this.runHooks(this.hooks.after.splice(0));
    if (this.failure && !this.#failed) this.#failRun('a top-level hook', this.failure.reason);
  }

  #end() {
    if (this.state === 'over') return;
    this.finish('Promise resolution is still pending but the event loop has already resolved');
    this.#reporter.summarize();
    if (this.#failed) process.exitCode = 1;
  }
}

module.exports = { Root };
