// One test or suite: its hooks, its body, its children and its verdict.
'use strict';

const { Context } = require('internal/test/context');
const { major } = require('internal/profile');
// Taken now, before mock.timers can replace them.
const { clearTimeout, setTimeout } = require('timers');

/** @typedef {{kind: string, body: Function, timeout?: number, origin: Error}} Hook */
/** One call of a test's body, or of a hook for it. @typedef {{test: Test, hook?: Hook, isOver?: boolean}} Activity */

/** A verdict of the runner's own, as opposed to something that the script threw. */
class Verdict {
  /** @param {string} message @param {'cancelled' | 'failed' | 'inherited'} kind */
  constructor(message, kind) {
    this.message = message;
    this.kind = kind;
  }
}

class Test {
  /** @type {Test[]} */
  children = [];
  /** Children that have not started. @type {Test[]} */
  waiting = [];
  /** @type {Record<string, Hook[]>} */
  hooks = { before: [], after: [], beforeEach: [], afterEach: [] };
  /** @type {string[]} */
  notes = [];
  /** @type {{reason: any} | undefined} */
  failure;
  /** @type {PromiseWithResolvers<void>} */
  finished = Promise.withResolvers();
  /** Settles to cut short what is being waited for. @type {PromiseWithResolvers<void>} */
  interruption = Promise.withResolvers();
  /** The `before` hooks that have been started. @type {Promise<unknown> | undefined} */
  prepared;
  /** @type {'declared' | 'running' | 'over'} */
  state = 'declared';
  running = 0;
  /** Settles when all children so far have finished. @type {PromiseWithResolvers<void>} */
  firstLull = Promise.withResolvers();
  /** Whether children may start. */
  open = false;
  timeout = Infinity;
  concurrency = 1;
  /** @type {Context} */
  context = new Context(this);

  /** @param {Test | undefined} parent @param {boolean} isSuite @param {string} name @param {any} options @param {Function} [body] */
  constructor(parent, isSuite, name, options, body) {
    this.parent = parent;
    /** @type {any} */
    this.root = parent?.root ?? this;
    this.isSuite = isSuite;
    this.name = name;
    this.options = options;
    this.body = body;
    this.skip = options.skip;
    this.todo = options.todo ?? (parent?.todo ? true : undefined);
    this.timeout = options.timeout ?? parent?.timeout ?? Infinity;
    this.concurrency =
      options.concurrency === true ? Infinity : Number(options.concurrency ?? parent?.concurrency) || 1;
    /** Its stack says where the test is written. */
    this.origin = new Error();
  }

  /** @param {boolean} isSuite @param {any[]} args a name, options and a body, each optional @param {object} overrides */
  add(isSuite, args, overrides) {
    const body = args.find((each) => typeof each === 'function');
    const options = { ...args.find((each) => typeof each === 'object'), ...overrides };
    const name = (typeof args[0] === 'string' && args[0]) || body?.name || '<anonymous>';
    const late = this.state === 'over';
    const parent = late ? this.root : this;
    const child = new Test(parent, isSuite, name, options, body);
    if (late) child.fail(new Verdict('test could not be started because its parent finished', 'failed'));
    parent.children.push(child);
    parent.waiting.push(child);
    if (isSuite && body && !child.skip) this.root.build(child, body);
    parent.startChildren();
    return child;
  }

  /** @param {string} kind @param {Function} body @param {{timeout?: number}} [options] */
  addHook(kind, body, options) {
    require('internal/validators').validateFunction(body, 'fn');
    this.hooks[kind].push({ kind, body, timeout: options?.timeout, origin: new Error() });
    if (kind === 'before' && !this.isSuite) this.prepare();
  }

  prepare() {
    const hooks = this.hooks.before.splice(0);
    const run = () => this.runHooks(hooks);
    this.prepared = this.prepared ? this.prepared.then(run) : run();
    return this.prepared;
  }

  /** @returns {boolean} */
  hasOnly() {
    return Boolean(this.options.only) || this.children.some((child) => child.hasOnly());
  }

  startChildren() {
    while (this.open && this.running < this.concurrency && this.waiting.length > 0) {
      const child = /** @type {Test} */ (this.waiting.shift());
      if (!child.hasOnly() && this.children.some((sibling) => sibling.hasOnly()) && (this.isSuite || !this.parent)) {
        this.children.splice(this.children.indexOf(child), 1);
        child.finished.resolve();
      } else {
        this.running++;
        child.run();
      }
    }
  }

  /** The first reason stands. @param {unknown} reason */
  fail(reason) {
    this.failure ??= { reason };
  }

  /** Fails, and stops waiting for the body or hook that is under way. @param {unknown} reason */
  interrupt(reason) {
    this.fail(reason);
    this.interruption.resolve();
    this.interruption = Promise.withResolvers();
  }

  /** Waits for `work`, which may fail, take too long or be interrupted. @param {() => unknown} work */
  async attempt(work, timeout = Infinity) {
    const expire = () => this.interrupt(new Verdict(`test timed out after ${timeout}ms`, 'cancelled'));
    const timer = timeout === Infinity ? undefined : setTimeout(expire, timeout);
    try {
      const { promise } = this.interruption;
      await Promise.race([work(), promise]);
    } catch (error) {
      this.fail(error);
    }
    clearTimeout(timer);
  }

  /** Calls a body or a hook, with a `done` callback if it takes one. @param {Function} body @param {Activity} activity */
  call(body, activity) {
    if (body.length < 2) return this.root.within(activity, body);
    const { promise, resolve, reject } = Promise.withResolvers();
    let calls = 0;
    /** @param {unknown} error */
    function done(error) {
      if (++calls === 2) throw new Error('callback invoked multiple times');
      if (error) reject(error);
      else resolve(undefined);
    }
    if (!(this.root.within(activity, body, done) instanceof Promise)) return promise;
    promise.catch(() => {});
    throw new Verdict('passed a callback but also returned a Promise', 'failed');
  }

  /** Stops at the first that fails. @param {Hook[]} hooks */
  async runHooks(hooks) {
    const before = this.failure;
    for (const hook of hooks) {
      const activity = { test: this, hook, isOver: false };
      await this.attempt(() => this.call(hook.body, activity), hook.timeout);
      activity.isOver = true;
      if (this.failure !== before) return;
    }
  }

  /** From the root down to the parent. @returns {Test[]} */
  ancestors() {
    return this.parent ? [...this.parent.ancestors(), this.parent] : [];
  }

  async run() {
    const parent = /** @type {Test} */ (this.parent);
    this.state = 'running';
    if (parent.prepared) await parent.prepared;
    if (!parent.parent && parent.failure) this.fail(parent.failure.reason);
    if (!this.skip && !this.failure) await (this.isSuite ? this.runSuite() : this.runTest());
    else await undefined;
    this.finish();
    parent.running--;
    parent.startChildren();
    if (parent.running === 0) parent.firstLull.resolve();
  }

  async runSuite() {
    await this.attempt(() => this.root.building.get(this));
    if (!this.failure) await this.prepare();
    if (!this.failure) {
      this.open = true;
      this.startChildren();
      await this.attempt(() => Promise.all(this.children.map((child) => child.finished.promise)), this.options.timeout);
    }
    this.open = false;
    await this.runHooks(this.hooks.after);
  }

  async runTest() {
    const { body, context, options } = this;
    const abort = () => this.interrupt(new Verdict(String(options.signal.reason), 'cancelled'));
    if (options.signal?.aborted) abort();
    options.signal?.addEventListener('abort', abort);
    if (options.plan !== undefined) context.plan(options.plan);
    await this.runHooks(this.ancestors().flatMap((test) => test.hooks.beforeEach));
    this.open = true;
    if (body && !this.failure) await this.attempt(() => this.call(body, { test: this }), this.timeout);
    // Subtests that nobody awaited are cancelled, though from Node 24 those of the first batch are waited for.
    if (major >= 24 && !this.failure && this.children.length > 0)
      await this.attempt(() => this.firstLull.promise, this.timeout);
    const unmet = Context.unmetPlan(context);
    if (unmet) this.fail(new Verdict(unmet, 'failed'));
    await this.runHooks(
      this.ancestors()
        .reverse()
        .flatMap((test) => test.hooks.afterEach),
    );
    await this.runHooks(this.hooks.after);
  }

  /** Gives the verdict, on this and on whatever is unfinished below it. */
  finish(why = 'test did not finish before its parent and was cancelled') {
    if (this.state === 'over') return;
    this.open = false;
    for (const child of this.children.filter((each) => each.state !== 'over')) {
      child.interrupt(new Verdict(why, 'cancelled'));
      child.finish(why);
    }
    const failed = this.children.filter((child) => child.failure && !child.todo).length;
    if (failed > 0) this.fail(new Verdict(`${failed} subtest${failed > 1 ? 's' : ''} failed`, 'inherited'));
    this.state = 'over';
    Context.release(this.context);
    this.root.note(this);
    this.finished.resolve();
  }
}

exports.Test = Test;
exports.Verdict = Verdict;
