// fromWeb and toWeb: between Node's streams and the web's.
'use strict';

const { Duplex, Readable, Writable, finished } = require('stream');
const { ReadableStream, WritableStream } = require('stream/web');
const { AbortError } = require('internal/errors');
const { wrongType } = require('internal/validators');

/** @typedef {(error?: unknown) => void} Done */

/** Calls back outside the promise, so that a throw is uncaught. @param {Promise<unknown>} promise @param {Done} done */
const whenSettled = (promise, done) =>
  promise.then(
    () => done(),
    (error) => process.nextTick(done, error),
  );

/** @param {any} error */
const asAbort = (error) =>
  error?.code === 'ERR_STREAM_PREMATURE_CLOSE' ? new AbortError(undefined, { cause: error }) : error;

/**
 * A Node stream over either or both halves of a web pair.
 * @param {any} Kind @param {{readable?: any, writable?: any}} pair @param {object} [options]
 */
function fromWeb(Kind, { readable, writable }, options) {
  if (Kind !== Writable && !(readable instanceof ReadableStream))
    wrongType('readableStream', 'ReadableStream', readable);
  if (Kind !== Readable && !(writable instanceof WritableStream))
    wrongType('writableStream', 'WritableStream', writable);
  const reader = readable?.getReader();
  const writer = writable?.getWriter();
  /** What has not closed yet, and how to stop it. @type {Map<any, (error: unknown) => Promise<void>>} */
  const open = new Map();
  const fail = (/** @type {unknown} */ error) => stream.destroy(error ?? new AbortError());
  const stream = new Kind({
    ...options,
    read() {
      reader.read().then((/** @type {any} */ { done, value }) => stream.push(done ? null : value), fail);
    },
    /** @param {unknown} chunk @param {string} encoding @param {Done} done */
    write(chunk, encoding, done) {
      writer.ready.then(() => whenSettled(writer.write(chunk), done), done);
    },
    /** @param {Done} done */
    final(done) {
      open.delete(writer);
      whenSettled(writer.close(), done);
    },
    /** @param {unknown} error @param {Done} done */
    destroy(error, done) {
      const stopping = [...open.values()].map((stop) => stop(error));
      if (stopping.length === 0) done(error);
      else whenSettled(stopping.length === 1 ? stopping[0] : Promise.all(stopping), () => done(error));
    },
  });
  if (reader) open.set(reader, (error) => reader.cancel(error));
  if (writer) open.set(writer, (error) => (error ? writer.abort(error) : writer.close()));
  for (const half of open.keys()) {
    half.closed.then(
      () => open.delete(half),
      (/** @type {unknown} */ error) => {
        open.delete(half);
        fail(error);
      },
    );
  }
  return stream;
}

/** @param {any} stream @param {{strategy?: object}} [options] */
function readableToWeb(stream, options) {
  if (typeof stream?._readableState !== 'object') wrongType('streamReadable', 'stream.Readable', stream);
  /** @type {any} */
  let controller;
  let cancelled = false;
  stream.pause();
  finished(stream, { writable: false }, (/** @type {unknown} */ error) => {
    if (error) controller.error(asAbort(error));
    else if (!cancelled) controller.close();
  });
  stream.on('data', (/** @type {any} */ chunk) => {
    controller.enqueue(stream.readableObjectMode || typeof chunk === 'string' ? chunk : new Uint8Array(chunk));
    if (controller.desiredSize <= 0) stream.pause();
  });
  const source = {
    start: (/** @type {unknown} */ given) => void (controller = given),
    pull: () => void stream.resume(),
    cancel(/** @type {unknown} */ reason) {
      cancelled = true;
      stream.destroy(reason ?? new AbortError());
    },
  };
  const size = (/** @type {any} */ chunk) => (stream.readableObjectMode ? 1 : chunk.length);
  return new ReadableStream(source, options?.strategy ?? { highWaterMark: stream.readableHighWaterMark, size });
}

/** @param {any} stream */
function writableToWeb(stream) {
  if (typeof stream?.write !== 'function') wrongType('streamWritable', 'stream.Writable', stream);
  /** @type {any} */
  let controller;
  /** A write that waits for 'drain', or the close. @type {PromiseWithResolvers<void> | undefined} */
  let waiting;
  const wait = () => (waiting = Promise.withResolvers()).promise;
  stream.on('drain', () => waiting?.resolve());
  finished(stream, { readable: false }, (/** @type {unknown} */ error) => {
    if (error) waiting?.reject(asAbort(error));
    else waiting?.resolve();
    if (error || !waiting) controller.error(asAbort(error) ?? new AbortError());
  });
  const sink = {
    start: (/** @type {unknown} */ given) => void (controller = given),
    write: (/** @type {unknown} */ chunk) => (stream.write(chunk) ? undefined : wait()),
    abort: (/** @type {unknown} */ reason) => void stream.destroy(reason ?? new AbortError()),
    close() {
      if (stream.writableEnded) return undefined;
      stream.end();
      return wait();
    },
  };
  return new WritableStream(sink, { highWaterMark: stream.writableHighWaterMark });
}

/** @type {Record<string, Record<string, (stream: any, options?: object) => unknown>>} */
module.exports = {
  Readable: { fromWeb: (readable, options) => fromWeb(Readable, { readable }, options), toWeb: readableToWeb },
  Writable: { fromWeb: (writable, options) => fromWeb(Writable, { writable }, options), toWeb: writableToWeb },
  Duplex: {
    fromWeb: (pair, options) => fromWeb(Duplex, pair, { allowHalfOpen: false, ...options }),
    toWeb: (duplex) => ({ writable: writableToWeb(duplex), readable: readableToWeb(duplex) }),
  },
};
