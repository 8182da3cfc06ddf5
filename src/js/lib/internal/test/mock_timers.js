// mock.timers: a clock that only the test moves. Its timers never reach the loop.
'use strict';

const { validateNumber, validateOneOf } = require('internal/validators');

const APIS = ['setTimeout', 'setInterval', 'setImmediate', 'Date', 'scheduler.wait'];

/** @param {string} reason */
const invalidState = (reason) => new (require('internal/errors').codes.ERR_INVALID_STATE)(reason);

class FakeTimer {
  /** @param {Function} callback @param {unknown[]} args @param {number} due @param {number} [period] */
  constructor(callback, args, due, period) {
    this.run = () => callback(...args);
    this.due = due;
    this.period = period;
  }

  hasRef() {
    return true;
  }

  ref() {
    return this;
  }

  unref() {
    return this;
  }

  refresh() {
    return this;
  }
}

/** A Date whose present is `now()`. @param {() => number} now */
function fakeDate(now) {
  return new Proxy(Date, {
    apply: (Real) => new Real(now()).toString(),
    construct: (Real, args, Class) => Reflect.construct(Real, args.length > 0 ? args : [now()], Class),
    get: (Real, key) => (key === 'now' ? now : Reflect.get(Real, key)),
  });
}

class MockTimers {
  /** In the order of their making. @type {Set<FakeTimer>} */
  #timers = new Set();
  /** Undefined until it is enabled. @type {(() => void)[] | undefined} */
  #undo;
  #now = 0;

  /** @param {{apis?: string[], now?: number | Date}} [options] */
  enable({ apis = APIS, now = 0 } = {}) {
    if (this.#undo) throw invalidState('MockTimers is already enabled!');
    for (const api of apis) validateOneOf(api, 'options.apis', APIS);
    this.#now = Number(now);
    this.#undo = [];
    const promises = require('timers/promises');
    for (const api of apis) {
      if (api === 'Date')
        this.#replace(
          globalThis,
          api,
          fakeDate(() => this.#now),
        );
      else if (api === 'scheduler.wait') this.#replace(promises.scheduler, 'wait', this.#waiter());
      else this.#replaceTimer(api, promises);
    }
  }

  /** @param {any} holder @param {string} name @param {unknown} fake */
  #replace(holder, name, fake) {
    const real = holder[name];
    holder[name] = fake;
    this.#undo?.push(() => (holder[name] = real));
  }

  /** @param {string} name @param {object} promises */
  #replaceTimer(name, promises) {
    /** @param {Function} callback @param {any[]} args */
    const set = (callback, ...args) => {
      const delay = name === 'setImmediate' ? -1 : Math.max(Number(args.shift()) || 0, 0);
      return this.#add(callback, args, delay, name === 'setInterval' ? Math.max(delay, 1) : undefined);
    };
    for (const holder of [globalThis, require('timers')]) {
      this.#replace(holder, name, set);
      this.#replace(
        holder,
        name.replace('set', 'clear'),
        (/** @type {FakeTimer} */ timer) => void this.#timers.delete(timer),
      );
    }
    /** @type {Record<string, Function>} */
    const promised = {
      setTimeout: this.#sleep.bind(this),
      setImmediate: this.#sleep.bind(this, -1),
      setInterval: require('internal/refuse').refusing('setInterval of timers/promises under mock.timers'),
    };
    this.#replace(promises, name, promised[name]);
  }

  #waiter() {
    return (/** @type {number} */ delay, /** @type {object} */ options) => this.#sleep(delay, undefined, options);
  }

  /** @param {Function} callback @param {unknown[]} args @param {number} delay @param {number} [period] */
  #add(callback, args, delay, period) {
    const timer = new FakeTimer(callback, args, this.#now + delay, period);
    this.#timers.add(timer);
    return timer;
  }

  /** @param {number} delay @param {unknown} [value] @param {{signal?: AbortSignal}} [options] */
  #sleep(delay = 0, value = undefined, { signal } = {}) {
    return new Promise((resolve, reject) => {
      const timer = this.#add(resolve, [value], delay);
      const abort = () => {
        this.#timers.delete(timer);
        reject(new (require('internal/errors').AbortError)(undefined, { cause: signal?.reason }));
      };
      if (signal?.aborted) abort();
      else signal?.addEventListener('abort', abort, { once: true });
    });
  }

  #checkEnabled() {
    if (!this.#undo) throw invalidState('You should enable MockTimers first by calling the .enable function');
  }

  /** The clock jumps first, so every callback sees the end of the step. */
  tick(step = 1) {
    this.#checkEnabled();
    validateNumber(step, 'time', 0);
    this.#now += step;
    for (;;) {
      /** @type {FakeTimer | undefined} */
      let next;
      for (const timer of this.#timers) if (timer.due <= this.#now && (!next || timer.due < next.due)) next = timer;
      if (!next) return;
      if (next.period === undefined) this.#timers.delete(next);
      else next.due += next.period;
      next.run();
    }
  }

  runAll() {
    this.#checkEnabled();
    this.tick([...this.#timers].reduce((longest, timer) => Math.max(longest, timer.due - this.#now), 0));
  }

  /** @param {number} time */
  setTime(time) {
    this.#checkEnabled();
    validateNumber(time, 'time', 0);
    this.#now = time;
  }

  reset() {
    for (const undo of this.#undo ?? []) undo();
    this.#undo = undefined;
    this.#timers.clear();
  }

  [Symbol.dispose]() {
    this.reset();
  }
}

exports.MockTimers = MockTimers;
