// Each fs call is written once, as a plan. This carries a plan out: here, or on the pool.
'use strict';

const binding = require('binding/fs');

/** @type {(name: string, callback?: Function) => Caller} */
const newCaller = binding.newCaller;

/**
 * One request of the kernel. `finish` turns its result into the call's, and `recover` a failure.
 * @typedef {{ call: number, where: string | number, other?: string | Uint8Array, flags?: number, mode?: number,
 *   position?: number, length?: number, options?: number, signal?: AbortSignal,
 *   finish?: (result: any) => any, recover?: (errno: number) => any }} Request
 *
 * A generator yields plans, and gets their results. A list runs side by side. A function is given a
 * callback and must not call it at once; a synchronous call goes past it.
 * @typedef {Request | Generator<any, any, any> | any[] | ((done: Done) => void)} Plan
 * @typedef {(error: any, value?: any) => void} Done a value that is undefined is left out
 * @typedef {object} Caller one call of the script's
 */

const ECANCELED = 125;
/** What `recover` returns for a failure that stands. */
const FAILS = Symbol('fails');

/** @param {AbortSignal} signal */
const abortError = (signal) => new (require('internal/errors').AbortError)(undefined, { cause: signal.reason });

/**
 * Called by the binding: throws a request's error, unless the plan recovers.
 * @param {Request} request @param {number} errno @param {number} step the system call that failed
 * @param {string} [line] of a stack, for where an asynchronous call was made @param {Function} [callback]
 */
function failed({ call, where, other, signal, recover }, errno, step, line, callback) {
  const value = recover ? recover(errno) : FAILS;
  if (value !== FAILS) return value;
  if (signal && errno === ECANCELED) throw abortError(signal);
  const syscall = binding.systemName(call === binding.mkdirAll ? call : step);
  const hasPath = typeof where === 'string' && (step === call || step === binding.open || syscall === binding.systemName(call));
  const path = call === binding.mkdtemp ? `${where}XXXXXX` : where;
  const dest = typeof other === 'string' && call !== binding.writeFile ? other : undefined;
  const { origins, systemError } = require('internal/errors');
  const files = hasPath ? { path: /** @type {string} */ (path), dest } : {};
  if (line === undefined) throw systemError(-errno, syscall, files);
  // As in Node, a callback's error has no frames, and a promise's has the caller's.
  const error = systemError(-errno, syscall, files, binding.newBareError);
  error.stack = 'Error: ' + error.message + (callback ? '' : line.replace('at ', 'at async '));
  origins.set(error, line);
  throw error;
}

/** @param {any} plan @returns {any} */
function runNow(plan) {
  if (typeof plan.call === 'number') return binding.run(plan);
  if (typeof plan === 'function') return undefined;
  if (Array.isArray(plan)) return plan.map(runNow);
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

/** @param {Request} request @param {AbortSignal} signal @param {Caller} caller @param {Done} done */
function startAbortable(request, signal, caller, done) {
  const abort = () => binding.abort(job);
  const job = binding.start(request, caller, (/** @type {Parameters<Done>} */ ...outcome) => {
    signal.removeEventListener('abort', abort);
    done(...outcome);
  });
  signal.addEventListener('abort', abort);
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
  if (plan.signal) startAbortable(plan, plan.signal, caller, done);
  else if (typeof plan.call === 'number') binding.start(plan, caller, done);
  else if (typeof plan === 'function') plan(done);
  else if (Array.isArray(plan)) startAll(plan, caller, done);
  else startSteps(plan, caller, done);
}

/** @param {Generator<any, any, any>} plan @param {Caller} caller @param {Done} done */
function startSteps(plan, caller, done) {
  /** @type {Done} */
  const resume = (failure, value) => {
    let step;
    try {
      step = failure ? plan.throw(failure) : plan.next(value);
    } catch (error) {
      return done(error);
    }
    if (!step.done) start(step.value, caller, resume);
    else if (step.value === undefined) done(null);
    else done(null, step.value);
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

module.exports = { FAILS, aTick, abortError, afterJobs, awaiting, failed, newCaller, promised, runNow, start };
