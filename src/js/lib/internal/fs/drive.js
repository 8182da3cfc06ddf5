// Each fs call is written once, as a plan. This carries a plan out: here, or on the pool.
'use strict';

const binding = require('binding/fs');
const { here, lineOf } = require('binding/origin');

/**
 * One request of the kernel. `finish` turns its result into the call's, and `recover` a failure.
 * @typedef {{ call: number, where: string | number, other?: string | Uint8Array, flags?: number, mode?: number,
 *   position?: number, length?: number, options?: number, signal?: AbortSignal,
 *   finish?: (result: any) => any, recover?: (errno: number) => any }} Request
 *
 * A generator yields plans, and gets their results. A list runs side by side. A function is given a
 * callback and must not call it at once; a synchronous call goes past it.
 * @typedef {Request | Generator<any, any, any> | any[] | ((done: Done) => void)} Plan
 * @typedef {(error: any, value?: any) => void} Done
 * @typedef {{ name: string, callback?: Function, isFirst: boolean, origin: unknown }} Caller
 */

const ECANCELED = 125;
/** What `recover` returns for a failure that stands. */
const FAILS = Symbol('fails');

/** @param {AbortSignal} signal */
const abortError = (signal) => new (require('internal/errors').AbortError)(undefined, { cause: signal.reason });

/** @param {Request} request @param {number} failure */
function errorOf({ call, where, other, signal }, failure) {
  const errno = failure & 255;
  if (signal && errno === ECANCELED) return abortError(signal);
  const step = failure >> 8;
  const syscall = binding.systemName(call === binding.mkdirAll ? call : step);
  const hasPath = typeof where === 'string' && (step === binding.open || syscall === binding.systemName(call));
  const path = call === binding.mkdtemp ? `${where}XXXXXX` : where;
  const dest = typeof other === 'string' && call !== binding.writeFile ? other : undefined;
  return require('internal/errors').systemError(-errno, syscall, hasPath ? { path: String(path), dest } : {});
}

/** @param {Request} request @param {any} result */
function conclude(request, result) {
  if (typeof result !== 'number' || result >= 0) return request.finish?.(result);
  const value = request.recover ? request.recover(-result & 255) : FAILS;
  if (value === FAILS) throw errorOf(request, -result);
  return value;
}

/** @param {any} plan @returns {any} */
function runNow(plan) {
  if (typeof plan === 'function') return undefined;
  if (Array.isArray(plan)) return plan.map(runNow);
  if (!plan.next) {
    const { call, where, other, flags, mode, position, length, options } = plan;
    return conclude(plan, binding.run(call, where, other, flags, mode, position, length, options));
  }
  let step = plan.next();
  while (!step.done) {
    let value;
    try {
      value = runNow(step.value);
    } catch (error) {
      step = plan.throw(error);
      continue;
    }
    step = plan.next(value);
  }
  return step.value;
}

/** @param {string} name @param {Function} [callback] @returns {Caller} */
const newCaller = (name, callback) => ({ name, callback, isFirst: true, origin: here() });

/** As in Node, a callback's error has no frames, and a promise's has the caller's. @param {Error} error @param {Caller} caller */
function traceToCaller(error, { callback, origin }) {
  const line = origin ? lineOf(origin) : '';
  error.stack = `Error: ${error.message}${callback ? '' : line.replace('at ', 'at async ')}`;
  require('internal/errors').origins.set(error, line);
}

/** @param {Request} request @param {Caller} caller @param {Done} done */
function startRequest(request, caller, done) {
  const { call, where, other, flags, mode, position, length, options, signal } = request;
  /** @type {(() => void) | undefined} */
  let abort;
  /** @param {any} result */
  const delivered = (result) => {
    if (abort) signal?.removeEventListener('abort', abort);
    let value;
    try {
      value = conclude(request, result);
    } catch (error) {
      if (error.syscall) traceToCaller(error, caller);
      return done(error);
    }
    done(null, value);
  };
  const { name, callback, isFirst } = caller;
  const job = binding.start(
    call,
    where,
    other,
    flags,
    mode,
    position,
    length,
    options,
    delivered,
    name,
    callback,
    isFirst,
  );
  caller.isFirst = false;
  signal?.addEventListener('abort', (abort = () => binding.abort(job)));
}

/** The first failure ends it, and the rest go on unheard. @param {any[]} plans @param {Caller} caller @param {Done} done */
function startAll(plans, caller, done) {
  const values = new Array(plans.length);
  let left = plans.length;
  plans.forEach((plan, index) =>
    start(plan, caller, (error, value) => {
      if (left <= 0) return;
      values[index] = value;
      left = error ? 0 : left - 1;
      if (left === 0) done(error, values);
    }),
  );
}

/** @param {any} plan @param {Caller} caller @param {Done} done */
function start(plan, caller, done) {
  if (typeof plan === 'function') return plan(done);
  if (Array.isArray(plan)) return startAll(plan, caller, done);
  if (!plan.next) return startRequest(plan, caller, done);
  /** @type {Done} */
  const resume = (failure, value) => {
    let step;
    try {
      step = failure ? plan.throw(failure) : plan.next(value);
    } catch (error) {
      return done(error);
    }
    if (step.done) done(null, step.value);
    else start(step.value, caller, resume);
  };
  resume(null);
}

/** @param {string} name @param {() => Plan} makePlan which may throw @returns {Promise<any>} */
function promised(name, makePlan) {
  return new Promise((resolve, reject) =>
    start(makePlan(), newCaller(name), (error, value) => (error ? reject(error) : resolve(value))),
  );
}

/** Settles as `promise` does, so many promise jobs later. @param {number} jobs @param {Promise<any>} promise @returns {Promise<any>} */
const afterJobs = (jobs, promise) => (jobs === 0 ? promise : afterJobs(jobs - 1, promise.then()));

/** A plan that waits for a tick. @param {Done} done */
const aTick = (done) => process.nextTick(done, null);

/** A plan that waits for a promise. @param {unknown} promise @returns {(done: Done) => void} */
const awaiting = (promise) => (done) => void Promise.resolve(promise).then((value) => done(null, value), done);

module.exports = { FAILS, aTick, abortError, afterJobs, awaiting, newCaller, promised, runNow, start };
