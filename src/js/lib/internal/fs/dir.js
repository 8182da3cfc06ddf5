// fs.Dir. It takes the list of names at its first read, and hands them out a bufferful to a trip.
'use strict';

const binding = require('binding/fs');
const check = require('internal/validators');
const { calls, toEntries } = require('internal/fs/calls');
const { aTick, newCaller, promised, runNow, start } = require('internal/fs/drive');

const STATE = Symbol('state');

/** @typedef {Generator<any, any, any>} Steps */

/** @param {Dir} dir */
function openState(dir) {
  if (!dir[STATE].isClosed) return dir[STATE];
  throw require('internal/errors').codedError(Error, 'ERR_DIR_CLOSED', 'Directory handle was closed');
}

/** @param {Dir} dir @returns {Steps} */
function* nextEntry(dir, hasCallback = false) {
  const state = openState(dir);
  const { fd, path, encoding, recursive, bufferSize } = state;
  if (state.buffered > 0) {
    if (hasCallback) yield aTick;
  } else {
    const finish = (/** @type {string} */ listing) => toEntries(listing, path, encoding, true);
    const entries = yield { call: binding.readEntries, where: fd, options: binding.AS_TEXT, finish };
    state.entries ??= recursive ? runNow(calls.readdir('promise', path, { recursive, withFileTypes: true })) : entries;
    state.buffered = Math.min(bufferSize, state.entries.length);
  }
  state.buffered = Math.max(state.buffered - 1, 0);
  return state.entries.shift() ?? null;
}

/** @param {Dir} dir */
function closing(dir) {
  const state = openState(dir);
  state.isClosed = true;
  return calls.close('callback', state.fd);
}

/** Calls on one Dir take turns. @param {Dir} dir @param {string} name @param {() => any} makePlan @param {any} callback */
function inTurn(dir, name, makePlan, callback) {
  const { waiting } = dir[STATE];
  function* steps() {
    if (waiting.push(null) > 1) yield (/** @type {() => void} */ done) => (waiting[waiting.length - 1] = done);
    try {
      return /** @type {unknown} */ (yield makePlan());
    } finally {
      waiting.shift();
      if (waiting.length > 0) process.nextTick(waiting[0]);
    }
  }
  if (callback === undefined) return promised(name, steps);
  check.validateFunction(callback, 'callback');
  return void start(steps(), newCaller(name, callback), callback);
}

class Dir {
  /** @type {Record<string, any>} */
  [STATE] = {};

  /** @param {Record<string, any>} state */
  constructor(state) {
    Object.defineProperty(this, STATE, { value: state, enumerable: false });
  }

  get path() {
    return this[STATE].path;
  }

  /** @param {Function} [callback] */
  read(callback) {
    return inTurn(this, 'readdir', () => nextEntry(this, callback !== undefined), callback);
  }

  readSync() {
    return runNow(nextEntry(this));
  }

  /** @param {Function} [callback] */
  close(callback) {
    return inTurn(this, 'close', () => closing(this), callback);
  }

  closeSync() {
    runNow(closing(this));
  }

  async *entries() {
    try {
      for (let entry; (entry = await this.read());) yield entry;
    } finally {
      await this.close();
    }
  }

  [Symbol.asyncIterator]() {
    return this.entries();
  }
}

/** @param {string} path @param {Record<string, any>} options */
function opendir(path, { encoding, recursive, bufferSize = 32 }) {
  check.validateUint32(bufferSize, 'options.bufferSize', true);
  const finish = (/** @type {number} */ fd) =>
    new Dir({ fd, path, encoding, recursive, bufferSize, buffered: 0, waiting: [] });
  return { call: binding.opendir, where: path, finish };
}

module.exports = { Dir, closing, nextEntry, opendir };
