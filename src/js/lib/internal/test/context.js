// The `t` that a test is given.
'use strict';

const { refuseRest } = require('internal/refuse');
const { validateFunction, validateUint32 } = require('internal/validators');

const ASSERTIONS =
  `ok fail equal notEqual strictEqual notStrictEqual deepEqual notDeepEqual deepStrictEqual notDeepStrictEqual
partialDeepStrictEqual match doesNotMatch throws doesNotThrow rejects doesNotReject ifError`.split(/\s/);

class Context {
  /** @type {import('internal/test/test').Test} */
  #test;
  /** @type {number | undefined} */
  #planned;
  #counted = 0;
  /** @type {Record<string, Function> | undefined} */
  #assert;
  /** @type {any} */
  #mock;
  /** @type {AbortController | undefined} */
  #controller;

  /** @param {any} test */
  constructor(test) {
    this.#test = test;
  }

  get name() {
    return this.#test.name;
  }

  get fullName() {
    return [...this.#test.ancestors().slice(1), this.#test].map((test) => test.name).join(' > ');
  }

  get filePath() {
    return process.argv[1];
  }

  get passed() {
    return !this.#test.failure;
  }

  get error() {
    return this.#test.failure?.reason ?? null;
  }

  get signal() {
    return (this.#controller ??= new AbortController()).signal;
  }

  get mock() {
    return (this.#mock ??= new (require('internal/test/mock').MockTracker)());
  }

  get assert() {
    /** @param {string} name */
    const counting =
      (name) =>
      (/** @type {unknown[]} */ ...args) => {
        this.#counted++;
        return /** @type {any} */ (require('assert'))[name](...args);
      };
    this.#assert ??= Object.fromEntries(ASSERTIONS.map((name) => [name, counting(name)]));
    return refuseRest(this.#assert, 't.assert', ['snapshot', 'fileSnapshot']);
  }

  /** @param {unknown[]} args */
  test(...args) {
    this.#counted++;
    return this.#test.add(false, args, {}).finished.promise;
  }

  /** @param {number} count @param {{wait?: unknown}} [options] */
  plan(count, options) {
    validateUint32(count, 'count');
    if (options?.wait) require('internal/refuse').refuse('t.plan with `wait`');
    if (this.#planned !== undefined) throw new Error('cannot set plan more than once');
    this.#planned = count;
  }

  /** @param {unknown} message */
  diagnostic(message) {
    this.#test.notes.push(`${message}`);
  }

  /** @param {string} [reason] */
  skip(reason) {
    this.#test.skip = reason || true;
  }

  /** @param {string} [reason] */
  todo(reason) {
    this.#test.todo = reason || true;
  }

  /** @param {() => unknown} condition */
  waitFor(condition, { interval = 50, timeout = 1000 } = {}) {
    validateFunction(condition, 'condition');
    const { clearTimeout, setTimeout } = require('timers');
    return new Promise((resolve, reject) => {
      /** @type {{cause: unknown} | undefined} */
      let last;
      /** @type {any} */
      let retry;
      let over = false;
      const limit = setTimeout(() => {
        over = true;
        clearTimeout(retry);
        reject(new Error('waitFor() timed out', last));
      }, timeout);
      (async function poll() {
        try {
          resolve(await condition());
          clearTimeout(limit);
        } catch (cause) {
          last = { cause };
          if (!over) retry = setTimeout(poll, interval);
        }
      })();
    });
  }

  /** @param {Context} context @returns {string | undefined} what is wrong */
  static unmetPlan(context) {
    if (context.#planned === undefined || context.#planned === context.#counted) return undefined;
    return `plan expected ${context.#planned} assertions but received ${context.#counted}`;
  }

  /** At the end of its test. @param {Context} context */
  static release(context) {
    context.#controller?.abort();
    context.#mock?.reset();
  }

  static {
    for (const kind of ['before', 'after', 'beforeEach', 'afterEach']) {
      /** @this {Context} @param {Function} body @param {object} [options] */
      const value = function (body, options) {
        this.#test.addHook(kind, body, options);
      };
      Object.defineProperty(this.prototype, kind, { value, writable: true, configurable: true });
    }
  }
}
refuseRest(Context.prototype, 't', ['runOnly']);

exports.Context = Context;
