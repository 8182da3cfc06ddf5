// What readline and readline/promises share: lines from a stream that is not a terminal.
'use strict';

const EventEmitter = require('events');
const profile = require('internal/profile');
const { StringDecoder } = require('string_decoder');
const { validateAbortSignal } = require('internal/validators');

const kState = Symbol('state');
const LINE_END = profile.major >= 24 ? /\r\n|[\r\n\u2028\u2029]/ : /\r\n|[\r\n]/;

/** @this {any} @param {any} input or options @param {any} [output] @param {unknown} [completer] @param {boolean} [terminal] @returns {any} */
function Interface(input, output, completer, terminal) {
  if (!(this instanceof Interface)) return Reflect.construct(Interface, [input, output, completer, terminal]);
  const options = input?.input ? input : { input, output, terminal };
  if (options.terminal ?? options.output?.isTTY) require('internal/refuse').refuse('readline on a terminal');
  validateAbortSignal(options.signal, 'options.signal');
  /** @type {any} */
  const self = this;
  EventEmitter.call(self);
  Object.assign(self, {
    input: options.input,
    output: options.output,
    terminal: false,
    line: '',
    cursor: 0,
    history: [],
  });
  self.crlfDelay = Math.max(100, options.crlfDelay || 0);
  const state = (self[kState] = { prompt: options.prompt ?? '> ', decoder: new StringDecoder('utf8'), partial: '' });

  const listeners = Object.entries({
    error: (/** @type {unknown} */ error) => self.emit('error', error),
    data: (/** @type {unknown} */ chunk) => take(self, chunk),
    end() {
      if (state.partial) self.emit('line', state.partial);
      self.close();
    },
  });
  for (const [name, listener] of listeners) self.input.on(name, listener);
  self.once('close', () => listeners.forEach(([name, listener]) => self.input.removeListener(name, listener)));
  if (options.signal?.aborted) process.nextTick(() => self.close());
  else if (options.signal)
    self.once('close', EventEmitter.addAbortListener(options.signal, () => self.close())[Symbol.dispose]);
  self.input.resume();
  return self;
}

/** Emits every line that the chunk completes, even if a listener pauses or closes. @param {any} self @param {unknown} chunk */
function take(self, chunk) {
  const state = self[kState];
  let text = state.decoder.write(chunk);
  if (state.returnAt && text[0] === '\n' && Date.now() - state.returnAt <= self.crlfDelay) text = text.slice(1);
  state.returnAt = text.endsWith('\r') ? Date.now() : 0;
  const lines = text.split(LINE_END);
  lines[0] = state.partial + lines[0];
  state.partial = lines.pop();
  for (const line of lines) {
    const { answer } = state;
    endQuestion(self);
    if (answer) answer(line);
    else self.emit('line', line);
  }
}

/** @param {any} self */
function checkOpen(self) {
  if (self.closed) throw new (require('internal/errors').codes.ERR_USE_AFTER_CLOSE)('readline');
}

/** @param {any} self */
function endQuestion(self) {
  const state = self[kState];
  if (!state.answer) return;
  state.answer = undefined;
  state.prompt = state.usualPrompt;
  state.abortListener?.[Symbol.dispose]();
}

/**
 * @param {any} self @param {string} query @param {(line: string) => void} answer
 * @param {AbortSignal} [signal] @param {() => void} [onAbort]
 */
function ask(self, query, answer, signal, onAbort) {
  checkOpen(self);
  const state = self[kState];
  if (!state.answer) {
    Object.assign(state, { answer, usualPrompt: state.prompt, prompt: query });
    state.abortListener =
      signal &&
      EventEmitter.addAbortListener(signal, () => {
        endQuestion(self);
        self.output?.write('\r\n');
        onAbort?.();
      });
  }
  self.prompt();
}

/** Node 18 passes the lines through a stream. @param {any} self */
function linesAsStream(self) {
  const lines = new (require('stream').Readable)({
    objectMode: true,
    read: () => self.resume(),
    /** @param {unknown} error @param {Function} done */
    destroy(error, done) {
      self.off('line', onLine).off('close', onClose).close();
      done(error);
    },
  });
  const onLine = (/** @type {string} */ line) => lines.push(line) || self.pause();
  const onClose = () => lines.push(null);
  self.on('error', (/** @type {Error} */ error) => lines.destroy(error));
  self.on('line', onLine).on('close', onClose);
  return lines;
}

/** @param {any} self @param {boolean} paused */
function setPaused(self, paused) {
  if (profile.major >= 24) checkOpen(self);
  if (Boolean(self.paused) === paused) return undefined;
  const action = paused ? 'pause' : 'resume';
  self.input[action]();
  self.paused = paused;
  self.emit(action);
  return self;
}

/** @type {Record<string | symbol, any> & ThisType<any>} */
const methods = {
  /** @param {string} prompt */
  setPrompt(prompt) {
    this[kState].prompt = prompt;
  },

  getPrompt() {
    return this[kState].prompt;
  },

  prompt() {
    if (this.paused) this.resume();
    this.output?.write(this[kState].prompt);
  },

  pause() {
    return setPaused(this, true);
  },

  resume() {
    return setPaused(this, false);
  },

  close() {
    if (this.closed) return;
    this.pause();
    this.closed = true;
    this.emit('close');
  },

  /** @param {unknown} data */
  write(data) {
    if (this.paused) this.resume();
    if (data !== undefined) take(this, data);
  },

  /** @param {string} query @param {any} options or the callback @param {any} [callback] */
  question(query, options, callback = options) {
    if (typeof callback === 'function' && !options?.signal?.aborted) ask(this, query, callback, options?.signal);
  },

  [Symbol.asyncIterator]() {
    const first = (/** @type {unknown[]} */ args) => args[0];
    this[kState].lines ??= profile.readlineByEvents
      ? require('internal/events/helpers').iterate(this, 'line', { close: ['close'], highWaterMark: 1024 }, first)
      : linesAsStream(this);
    return this[kState].lines[Symbol.asyncIterator]();
  },

  [Symbol.dispose]() {
    this.close();
  },
};

/** @this {any} @param {string} query @param {{signal?: AbortSignal}} [options] @returns {Promise<string>} */
function question(query, options = {}) {
  const { signal } = options;
  return new Promise((resolve, reject) => {
    const abort = () => reject(new (require('internal/errors').AbortError)(undefined, { cause: signal?.reason }));
    if (signal?.aborted) abort();
    else ask(this, query, resolve, signal, abort);
  });
}

methods.question[Symbol.for('nodejs.util.promisify.custom')] = question;
Object.assign(Interface.prototype, methods);
Object.setPrototypeOf(Interface.prototype, EventEmitter.prototype);
Object.setPrototypeOf(Interface, EventEmitter);

module.exports = { Interface, question };
