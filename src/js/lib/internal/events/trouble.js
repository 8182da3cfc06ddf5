// What an EventEmitter does when something is wrong: a leak, an 'error' that nobody hears, a rejected listener.
'use strict';

/** @param {any} emitter @param {string | symbol} type @param {number} count @param {number} limit */
function warnOfLeak(emitter, type, count, limit) {
  const warning = new Error(
    `Possible EventEmitter memory leak detected. ${count} ${String(type)} listeners added to ` +
      `${require('internal/inspect').inspect(emitter, { depth: -1 })}. ` +
      (require('internal/profile').major >= 22 ? `MaxListeners is ${limit}. ` : '') +
      'Use emitter.setMaxListeners() to increase limit',
  );
  process.emitWarning(Object.assign(warning, { name: 'MaxListenersExceededWarning', emitter, type, count }));
}

/** What to throw for an 'error' event with no listener. @param {unknown} value */
function unhandled(value) {
  if (value instanceof Error) return value;
  const error = new (require('internal/errors').codes.ERR_UNHANDLED_ERROR)(require('internal/inspect').inspect(value));
  error.context = value;
  return error;
}

/**
 * @param {any} emitter @param {symbol} capturing the emitter's switch
 * @param {any} result what a listener returned @param {string | symbol} type @param {unknown[]} args
 */
function captureRejection(emitter, capturing, result, type, args) {
  /** @param {unknown} error */
  function report(error) {
    const handler = emitter[Symbol.for('nodejs.rejection')];
    if (typeof handler === 'function') {
      handler.call(emitter, error, type, ...args);
      return;
    }
    // An 'error' listener that rejects must not come back here.
    const before = emitter[capturing];
    emitter[capturing] = false;
    try {
      emitter.emit('error', error);
    } finally {
      emitter[capturing] = before;
    }
  }
  try {
    const { then } = result;
    if (typeof then === 'function')
      then.call(result, undefined, (/** @type {unknown} */ error) => process.nextTick(report, error));
  } catch (error) {
    emitter.emit('error', error);
  }
}

module.exports = { captureRejection, unhandled, warnOfLeak };
