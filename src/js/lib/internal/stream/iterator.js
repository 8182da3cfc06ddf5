// `for await` over a Readable in Node 26, where a chunk that is at hand costs no microtask beyond the await.
'use strict';

const { destroy, finished } = /** @type {any} */ (require('stream'));

/** @typedef {IteratorResult<unknown>} Step */

/** @param {any} stream @param {{destroyOnReturn?: boolean}} [options] */
module.exports = function iterate(stream, options) {
  /** Null once the stream has ended well. @type {unknown} */
  let outcome;
  /** @type {(() => void) | undefined} */
  let stopWatching;
  /** @type {((value?: unknown) => void) | undefined} */
  let sleeper;
  let over = false;
  /** Calls that are not answered yet. One that returns false has gone to sleep. @type {(() => boolean)[]} */
  const calls = [];

  const wake = () => sleeper?.();

  function serve() {
    while (calls.length > 0 && calls[0]()) calls.shift();
    if (calls.length > 0) new Promise((resolve) => (sleeper = resolve)).then(serve);
  }

  function release() {
    const started = stopWatching !== undefined && !over;
    over = true;
    if (!started) return;
    if (
      (outcome || options?.destroyOnReturn !== false) &&
      (outcome === undefined || stream._readableState.autoDestroy)
    ) {
      destroy(stream, null);
    } else {
      stream.off('readable', wake);
      stopWatching?.();
    }
  }

  /** @returns {Step | undefined} undefined if there is nothing yet */
  function step() {
    if (over) return { done: true, value: undefined };
    if (!stopWatching) {
      stream.on('readable', wake);
      stopWatching = finished(stream, { writable: false }, (/** @type {unknown} */ error) => {
        outcome = error ?? null;
        wake();
      });
    }
    const chunk = stream.destroyed ? null : stream.read();
    if (chunk !== null) return { done: false, value: chunk };
    if (outcome === undefined) return undefined;
    release();
    if (outcome) throw outcome;
    return step();
  }

  /** @param {() => Step | undefined} attempt @returns {Promise<Step>} */
  const inTurn = (attempt) =>
    new Promise((resolve, reject) => {
      calls.push(() => {
        try {
          const result = attempt();
          if (result === undefined) return false;
          const value = /** @type {any} */ (result.value);
          resolve(
            typeof value?.then === 'function'
              ? value.then((/** @type {unknown} */ settled) => ({ ...result, value: settled }))
              : result,
          );
        } catch (error) {
          reject(error);
        }
        return true;
      });
      if (calls.length === 1) serve();
    });

  return {
    next: () => inTurn(step),
    return: (/** @type {unknown} */ value) =>
      inTurn(() => {
        release();
        return { done: true, value };
      }),
    throw: (/** @type {unknown} */ error) =>
      inTurn(() => {
        outcome = error;
        release();
        throw error;
      }),
    [Symbol.asyncIterator]() {
      return this;
    },
  };
};
