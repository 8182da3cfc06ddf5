// What stream.finished(), isErrored() and their like ask of a web stream, answered from the polyfill's fields.
'use strict';

const kClosed = Symbol('closed');

/** Settles when the stream closes or fails. @param {any} stream */
function watch(stream) {
  let state = stream._state;
  const promise = new Promise((resolve, reject) => {
    const settle = () => {
      if (state === 'closed') resolve(undefined);
      // The polyfill sets the state before the error.
      if (state === 'errored') queueMicrotask(() => reject(stream._storedError));
    };
    const set = (/** @type {string} */ next) => {
      state = next;
      settle();
    };
    Object.defineProperty(stream, '_state', { get: () => state, set });
    settle();
  });
  promise.catch(() => {});
  return { promise };
}

/** @type {Record<string, (stream: any) => unknown>} */
const ANSWERS = {
  'stream.disturbed': (stream) => stream._disturbed,
  'stream.errored': (stream) => stream._state === 'errored',
  'stream.readable': (stream) => stream._state === 'readable',
  'stream.writable': (stream) => stream._state === 'writable',
  'webstream.isClosedPromise': (stream) => (stream[kClosed] ??= watch(stream)),
  'webstream.controllerErrorFunction': (stream) => (/** @type {unknown} */ error) =>
    (stream._readableStreamController ?? stream._writableStreamController).error(error),
};

/** @param {Function} Stream */
function addStreamProtocol(Stream) {
  for (const [name, answer] of Object.entries(ANSWERS)) {
    Object.defineProperty(Stream.prototype, Symbol.for(`nodejs.${name}`), {
      get() {
        return answer(this);
      },
    });
  }
}

module.exports = { addStreamProtocol };
