// The top of the tree of tests: when they start, whose an uncaught error is, and how the run ends.
'use strict';

const { AsyncLocalStorage } = require('async_hooks');
const { Test, Verdict } = require('internal/test/test');
const { Reporter, whereWritten } = require('internal/test/reporter');

/** @typedef {import('internal/test/test').Activity} Activity */

class Root extends Test {
  /** Suites whose async bodies have not returned. @type {Map<Test, Promise<unknown>>} */
  building = new Map();
  /** Follows all that a body or a hook starts. @type {any} */
  #activities = new AsyncLocalStorage();
  #reporter = new Reporter();
  #started = false;
  #failed = false;

  constructor() {
    super(undefined, false, '<root>', {});
  }

  /** Where a call of `test` or of a hook belongs. @returns {Test} */
  currentParent() {
    if (!this.#started) this.#start();
    return this.#activities.getStore()?.test ?? this;
  }

  /** @param {Activity} activity @param {Function} body @param {unknown[]} rest of its arguments */
  within(activity, body, ...rest) {
    const { context } = activity.test;
    return this.#activities.run(activity, () => body.call(context, context, ...rest));
  }

  /** Runs a suite's body, which declares what is in it. @param {Test} suite @param {Function} body */
  build(suite, body) {
    try {
      const result = this.within({ test: suite }, body);
      if (result instanceof Promise) this.building.set(suite, result.catch((error) => suite.fail(error)));
    } catch (error) {
      suite.fail(error);
    }
  }

  #start() {
    this.#started = true;
    queueMicrotask(async () => {
      await undefined;
      this.open = true;
      this.startChildren();
    });
    process.on('uncaughtException', (error) => this.#blame(error, 'uncaughtException'));
    process.on('unhandledRejection', (reason) => this.#blame(reason, 'unhandledRejection'));
    process.on('beforeExit', () => this.#end());
  }

  /** A stray error belongs to whatever started the work that threw it. @param {any} error @param {string} event */
  #blame(error, event) {
    /** @type {Activity | undefined} */
    const activity = this.#activities.getStore();
    if (activity && !activity.isOver && activity.test.state !== 'over') return activity.test.interrupt(error);
    const text = Object(error) === error && !error.toString ? '[object Object]' : String(error);
    const late = `generated asynchronous activity after the test ended. This activity created the error "${text}"`;
    if (!activity) {
      this.#reporter.remarkAtEnd(`Error: A resource ${late} which triggered an ${event} event, caught by the test runner.`);
      return this.#failRun('outside any test', error);
    }
    const { test, hook } = activity;
    const who = hook ? `Test hook "${hook.kind}"` : `Test "${test.name}"`;
    this.#reporter.remarkAtEnd(
      `Error: ${who} at ${whereWritten((hook ?? test).origin)} ${late} and would have caused the test to fail, but ` +
        `instead triggered an ${event} event.`,
    );
    this.#failRun(`${hook ? `the ${hook.kind} hook` : `test ${JSON.stringify(test.name)}`}, after it ended`, error);
  }

  /** @param {string} subject @param {any} reason @param {Error} [origin] */
  #failRun(subject, reason, origin) {
    const { placeOf, summary } = require('internal/process/failures');
    const place = placeOf(reason) ?? placeOf(origin);
    const text = `${subject}: ${reason instanceof Verdict ? reason.message : summary(reason)}`;
    require('binding/process').fail(text, place?.file, place?.line);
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
    this.#reporter.catchUp(this);
    if (test.parent === this && this.hooks.after.length > 0) this.#cleanUp();
  }

  async #cleanUp() {
    // The script may be awaiting this test, to declare the next.
    for (let hop = 0; hop < 3; hop++) await undefined;
    if (this.children.some((child) => child.state !== 'over') || this.hooks.after.length === 0) return;
    await this.runHooks(this.hooks.after.splice(0));
    if (!this.failure || this.#failed) return;
    this.#reporter.remarkAtEnd(`a top-level hook: ${require('internal/process/failures').summary(this.failure.reason)}`);
    // Later versions report it, and exit with 0 all the same.
    if (require('internal/profile').major < 22) this.#failRun('a top-level hook', this.failure.reason);
  }

  #end() {
    if (this.state === 'over') return;
    this.finish('Promise resolution is still pending but the event loop has already resolved');
    this.#reporter.summarize();
    if (this.#failed) process.exitCode = 1;
  }
}

module.exports = { Root };
