// What the code of internal/compiler/for_await calls, as the global __loopsimAsync.
'use strict';

const { refuse } = require('internal/refuse');

const EnginePromise = Promise;
const { reject, resolve } = Promise;
const { then } = Promise.prototype;

/** @param {any} result */
function checked(result) {
  if (Object(result) !== result) throw new TypeError(`Iterator result ${String(result)} is not an object`);
  return result;
}

/** An ordinary iterator as an asynchronous one, with as many promise jobs as the language gives that. @param {any} iterator */
function fromSync(iterator) {
  /** @param {string} method @param {unknown} [sent] */
  const step = (method, sent) => {
    try {
      if (method === 'return' && !iterator.return) return resolve.call(EnginePromise, { value: sent, done: true });
      if (method === 'throw' && !iterator.throw) throw sent;
      const { done, value } = checked(iterator[method](sent));
      return then.call(resolve.call(EnginePromise, value), (settled) => ({ value: settled, done }));
    } catch (error) {
      return reject.call(EnginePromise, error);
    }
  };
  return {
    next: (/** @type {unknown} */ sent) => step('next', sent),
    throw: (/** @type {unknown} */ error) => step('throw', error),
    return: () => step('return'),
  };
}

/** @param {any} iterable */
function iteratorOf(iterable) {
  const method = iterable[Symbol.asyncIterator];
  if (method !== undefined && method !== null) return method.call(iterable);
  if (typeof iterable[Symbol.iterator] !== 'function') throw new TypeError(`${typeof iterable} is not async iterable`);
  return fromSync(iterable[Symbol.iterator]());
}

/** One run of a `for await` or a `yield*`. */
class Loop {
  /** Leaving now is leaving early. */
  isInBody = false;
  hasThrown = false;
  /** @type {any} */ iterator;
  /** @type {any} */ result;
  method = 'next';
  /** @type {unknown} */ sent;

  /** The engine gets an iterator with no `return`, so it leaves the closing to us. @param {unknown} iterable */
  over(iterable) {
    const iterator = (this.iterator = iteratorOf(iterable));
    const { next } = iterator;
    const guard = {
      [Symbol.asyncIterator]: () => guard,
      next: () => {
        this.isInBody = false;
        return next.call(iterator);
      },
    };
    return guard;
  }

  mustClose() {
    return this.isInBody && this.iterator.return !== undefined && this.iterator.return !== null;
  }

  /** Takes the inner result of a `yield*`, and says whether there is a value to yield. @param {unknown} result */
  yields(result) {
    this.result = checked(result);
    return (this.isInBody = !this.result.done);
  }

  /** @param {string} method @param {unknown} sent */
  resume(method, sent) {
    this.isInBody = false;
    this.method = method;
    this.sent = sent;
  }
}

exports.__loopsimAsync = { Loop, checked, refuse };
