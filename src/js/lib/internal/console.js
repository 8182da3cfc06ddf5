// The Console class, whose methods also serve the global console when it has more than plain words to print.
'use strict';

const { validateInteger, validateObject } = require('internal/validators');

const inspection = () => require('internal/inspect');
const ignore = () => {};
const kMethods = Symbol('methods');

/** Writes one line, and ends it. @typedef {(text: string) => void} Writer */

/** @param {number} ms */
function formatDuration(ms) {
  if (ms < 1000) return `${Number(ms.toFixed(3))}ms`;
  if (ms < 60_000) return `${(ms / 1000).toFixed(3)}s`;
  const [hours, minutes] = [Math.floor(ms / 3_600_000), Math.floor(ms / 60_000) % 60];
  const seconds = ((ms % 60_000) / 1000).toFixed(3).padStart(6, '0');
  if (hours === 0) return `${minutes}:${seconds} (m:ss.mmm)`;
  return `${hours}:${String(minutes).padStart(2, '0')}:${seconds} (h:mm:ss.mmm)`;
}

/** Whether format would only join it to the rest. @param {unknown} value */
const isPlain = (value) =>
  typeof value === 'string' || typeof value === 'boolean' || (typeof value === 'number' && !Object.is(value, -0));

/**
 * The methods of one console. They need no `this`, since people pass them around.
 * @param {any} self @param {Writer} out @param {Writer} err
 * @param {{inspectOptions?: object, colorMode?: unknown, groupIndentation?: number}} options
 */
function methodsOf(self, out, err, { inspectOptions, colorMode, groupIndentation = 2 }) {
  const options = { ...(colorMode === true && { colors: true }), ...inspectOptions };
  /** @type {Map<string, number>} */
  const counts = new Map();
  /** @type {Map<string, number>} */
  const started = new Map();
  let indent = '';

  /** @param {any[]} args @returns {string} */
  function format(args) {
    const plain = colorMode !== true && args.every(isPlain) && !(args.length > 1 && `${args[0]}`.includes('%'));
    return plain ? args.join(' ') : inspection().formatWithOptions(options, ...args);
  }

  /** @param {Writer} write @param {string} text */
  const print = (write, text) => write(indent ? indent + text.replaceAll('\n', `\n${indent}`) : text);

  /** @param {string} method @param {string} label @param {unknown[]} rest */
  function showTime(method, label, rest) {
    const start = started.get(label);
    if (start === undefined) process.emitWarning(`No such label '${label}' for console.${method}()`);
    else
      self.log(
        `${rest.length > 0 ? label.replaceAll('%', '%%') : label}: ${formatDuration(performance.now() - start)}`,
        ...rest,
      );
  }

  /** @param {unknown[]} args */
  function group(...args) {
    if (args.length > 0) self.log(...args);
    indent += ' '.repeat(groupIndentation);
  }

  /** @type {Record<string, (...args: any[]) => void>} */
  const methods = {
    log: (...args) => print(out, format(args)),
    info: (...args) => print(out, format(args)),
    debug: (...args) => print(out, format(args)),
    warn: (...args) => print(err, format(args)),
    error: (...args) => print(err, format(args)),
    dir: (value, given) => print(out, inspection().inspect(value, { customInspect: false, ...options, ...given })),
    time(label = 'default') {
      if (started.has(`${label}`)) process.emitWarning(`Label '${label}' already exists for console.time()`);
      else started.set(`${label}`, performance.now());
    },
    timeEnd(label = 'default') {
      showTime('timeEnd', `${label}`, []);
      started.delete(`${label}`);
    },
    timeLog: (label = 'default', ...rest) => showTime('timeLog', `${label}`, rest),
    trace(...args) {
      const frames = String(new Error().stack).replace(/^Error/, '');
      self.error(`Trace${args.length > 0 ? `: ${format(args)}` : ''}${frames}`);
    },
    assert(holds, ...args) {
      if (holds) return;
      if (typeof args[0] === 'string') self.warn(`Assertion failed: ${args[0]}`, ...args.slice(1));
      else self.warn('Assertion failed', ...args);
    },
    clear: ignore,
    count(label = 'default') {
      counts.set(`${label}`, (counts.get(`${label}`) ?? 0) + 1);
      self.log(`${label}: ${counts.get(`${label}`)}`);
    },
    countReset(label = 'default') {
      if (!counts.delete(`${label}`)) process.emitWarning(`Count for '${label}' does not exist`);
    },
    group,
    groupCollapsed: group,
    groupEnd() {
      indent = indent.slice(0, indent.length - groupIndentation);
    },
    table: (rows, columns) =>
      self.log(typeof rows === 'object' && rows !== null ? require('internal/util/table')(rows, columns) : rows),
    dirxml: (...args) => print(out, format(args)),
  };
  return methods;
}

/** @this {any} @param {any} options or stdout @param {any} [stderr] @param {boolean} [ignoreErrors] @returns {any} */
function Console(options, stderr, ignoreErrors = true) {
  if (!(this instanceof Console)) return Reflect.construct(Console, [options, stderr, ignoreErrors]);
  const given = typeof options?.write === 'function' || !options ? { stdout: options, stderr, ignoreErrors } : options;
  if (given.groupIndentation !== undefined) validateInteger(given.groupIndentation, 'groupIndentation', 0, 1000);
  if (given.inspectOptions !== undefined) validateObject(given.inspectOptions, 'options.inspectOptions');

  /** @param {string} name @returns {Writer} */
  function writerOf(name) {
    const stream = given[name] ?? given.stdout;
    if (typeof stream?.write !== 'function') {
      const message = `Console expects a writable stream instance for ${name}`;
      throw require('internal/errors').codedError(TypeError, 'ERR_CONSOLE_WRITABLE_STREAM', message);
    }
    if (given.ignoreErrors === false) return (text) => stream.write(`${text}\n`);
    const swallow = (/** @type {unknown} */ error) =>
      error && stream.listenerCount('error') === 0 && stream.once('error', ignore);
    return (text) => stream.write(`${text}\n`, swallow);
  }

  // What a subclass defines stays in charge.
  const self = /** @type {any} */ (this);
  const methods = methodsOf(self, writerOf('stdout'), writerOf('stderr'), given);
  Object.defineProperty(self, kMethods, { value: methods });
  for (const name in methods) self[name] = self[name].bind(self);
  return self;
}

for (const name in methodsOf(undefined, ignore, ignore, {})) {
  /** @this {any} @param {unknown[]} args */
  const method = function (...args) {
    this[kMethods][name](...args);
  };
  Reflect.set(Console.prototype, name, method);
}

module.exports = { Console, methodsOf };
