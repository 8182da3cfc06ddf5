// Named channels. Node's own modules publish nothing here, so listening to their channels is refused.
'use strict';

const { refuse, refuseRest } = require('internal/refuse');
const { validateFunction, wrongType } = require('internal/validators');

const BUILT_IN = /^(tracing:)?(console\.|http2?\.|net\.|udp\.|module\.|undici:|child_process|worker_threads|process\.)/;
const STAGES = ['start', 'end', 'asyncStart', 'asyncEnd', 'error'];

/** @typedef {(message: unknown, name: string | symbol) => void} Subscriber */

class Channel {
  /** Replaced on each change, so that a publish under way is undisturbed. @type {Subscriber[]} */
  #subscribers = [];

  /** @param {string | symbol} name */
  constructor(name) {
    this.name = name;
  }

  get hasSubscribers() {
    return this.#subscribers.length > 0;
  }

  /** @param {Subscriber} subscriber */
  subscribe(subscriber) {
    validateFunction(subscriber, 'subscription');
    if (BUILT_IN.test(String(this.name))) refuse(`the diagnostics channel ${String(this.name)}`);
    this.#subscribers = [...this.#subscribers, subscriber];
  }

  /** @param {Subscriber} subscriber */
  unsubscribe(subscriber) {
    const at = this.#subscribers.indexOf(subscriber);
    if (at >= 0) this.#subscribers = this.#subscribers.toSpliced(at, 1);
    return at >= 0;
  }

  /** @param {unknown} message */
  publish(message) {
    for (const subscriber of this.#subscribers) {
      try {
        subscriber(message, this.name);
      } catch (error) {
        process.nextTick(() => {
          throw error;
        });
      }
    }
  }

  /** @param {unknown} message @param {Function} callback @param {unknown} [self] @param {unknown[]} args */
  runStores(message, callback, self, ...args) {
    this.publish(message);
    return callback.apply(self, args);
  }
}
refuseRest(Channel.prototype, 'diagnostics_channel.Channel', ['bindStore', 'unbindStore']);

/** @type {Map<string | symbol, Channel>} */
const channels = new Map();

/** @param {string | symbol} name */
function channel(name) {
  if (typeof name !== 'string' && typeof name !== 'symbol') wrongType('channel', ['string', 'symbol'], name);
  if (!channels.has(name)) channels.set(name, new Channel(name));
  return /** @type {Channel} */ (channels.get(name));
}

/** Between 'start' and 'end'. @param {any} tracer @param {any} context @param {() => unknown} work */
function traced(tracer, context, work) {
  tracer.start.publish(context);
  try {
    return work();
  } catch (error) {
    note(tracer, context, true, error);
    throw error;
  } finally {
    tracer.end.publish(context);
  }
}

/** @param {any} tracer @param {any} context @param {boolean} failed @param {unknown} value */
function note(tracer, context, failed, value) {
  context[failed ? 'error' : 'result'] = value;
  if (failed) tracer.error.publish(context);
}

/** @param {any} tracer @param {any} context @param {boolean} failed @param {unknown} value @param {() => unknown} resume */
function resumed(tracer, context, failed, value, resume) {
  note(tracer, context, failed, value);
  try {
    return tracer.asyncStart.runStores(context, resume);
  } finally {
    tracer.asyncEnd.publish(context);
  }
}

class TracingChannel {
  /** @type {Record<string, Channel>} */
  #stages;

  /** @param {string | Record<string, Channel>} source */
  constructor(source) {
    const find = (/** @type {string} */ stage) =>
      typeof source === 'string' ? channel(`tracing:${source}:${stage}`) : source[stage];
    this.#stages = Object.fromEntries(STAGES.map((stage) => [stage, find(stage)]));
    Object.assign(this, this.#stages);
  }

  get hasSubscribers() {
    return STAGES.some((stage) => this.#stages[stage].hasSubscribers);
  }

  /** @param {Record<string, Subscriber>} handlers */
  subscribe(handlers) {
    for (const stage of STAGES) if (handlers[stage]) this.#stages[stage].subscribe(handlers[stage]);
  }

  /** @param {Record<string, Subscriber>} handlers */
  unsubscribe(handlers) {
    return !STAGES.map((stage) => !handlers[stage] || this.#stages[stage].unsubscribe(handlers[stage])).includes(false);
  }

  /** @param {Function} work @param {any} [context] @param {unknown} [self] @param {unknown[]} args */
  traceSync(work, context = {}, self = undefined, ...args) {
    if (!this.hasSubscribers) return work.apply(self, args);
    return traced(this, context, () => (context.result = work.apply(self, args)));
  }

  /** @param {Function} work @param {any} [context] @param {unknown} [self] @param {unknown[]} args */
  tracePromise(work, context = {}, self = undefined, ...args) {
    if (!this.hasSubscribers) return work.apply(self, args);
    return traced(this, context, () =>
      Promise.resolve(work.apply(self, args)).then(
        (value) => resumed(this, context, false, value, () => value),
        (error) => resumed(this, context, true, error, () => Promise.reject(error)),
      ),
    );
  }

  /** @param {Function} work @param {number} [position] @param {any} [context] @param {unknown} [self] @param {any[]} args */
  traceCallback(work, position = -1, context = {}, self = undefined, ...args) {
    if (!this.hasSubscribers) return work.apply(self, args);
    const callback = args.at(position);
    validateFunction(callback, 'callback');
    const tracer = this;
    /** @this {unknown} @param {unknown[]} results */
    function finish(...results) {
      return resumed(tracer, context, Boolean(results[0]), results[0] || results[1], () =>
        callback.apply(this, results),
      );
    }
    return traced(this, context, () => work.apply(self, args.with(position, finish)));
  }
}

module.exports = {
  Channel,
  channel,
  hasSubscribers: (/** @type {string} */ name) => channels.get(name)?.hasSubscribers ?? false,
  subscribe: (/** @type {string} */ name, /** @type {Subscriber} */ subscriber) => channel(name).subscribe(subscriber),
  unsubscribe: (/** @type {string} */ name, /** @type {Subscriber} */ subscriber) =>
    channel(name).unsubscribe(subscriber),
  tracingChannel: (/** @type {string} */ source) => new TracingChannel(source),
};
