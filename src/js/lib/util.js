// util. Many packages load it for one small function, so inspect and the other large parts load on first use.
'use strict';

const { lazy } = require('internal/lazy');
const {
  validateFunction,
  validateNumber,
  validateObject,
  validateOneOf,
  validateString,
  wrongType,
} = require('internal/validators');

const kPromisified = Symbol.for('nodejs.util.promisify.custom');
const inspection = () => require('internal/inspect');

/** @param {any} original */
function promisify(original) {
  validateFunction(original, 'original');
  const custom = original[kPromisified];
  if (custom) {
    validateFunction(custom, 'util.promisify.custom');
    return Object.defineProperty(custom, kPromisified, { value: custom, configurable: true });
  }
  /** @type {string[] | undefined} */
  const names = original[require('internal/util/symbols').kResultNames];
  /** @this {unknown} @param {unknown[]} args */
  function promised(...args) {
    return new Promise((resolve, reject) => {
      original.call(this, ...args, (/** @type {unknown} */ error, /** @type {unknown[]} */ ...values) => {
        if (error) reject(error);
        else if (names && values.length > 1) resolve(Object.fromEntries(names.map((name, i) => [name, values[i]])));
        else resolve(values[0]);
      });
    });
  }
  Object.setPrototypeOf(promised, Object.getPrototypeOf(original));
  Object.defineProperty(promised, kPromisified, { value: promised, configurable: true });
  return Object.defineProperties(promised, Object.getOwnPropertyDescriptors(original));
}
promisify.custom = kPromisified;

/** @param {Function} original */
function callbackify(original) {
  validateFunction(original, 'original');
  /** @this {unknown} @param {any[]} args */
  function withCallback(...args) {
    const last = args.pop();
    validateFunction(last, 'last argument');
    const callback = last.bind(this);
    const truthy = (/** @type {unknown} */ reason) =>
      reason || Object.assign(new (require('internal/errors').codes.ERR_FALSY_VALUE_REJECTION)(), { reason });
    original.apply(this, args).then(
      (/** @type {unknown} */ value) => process.nextTick(callback, null, value),
      (/** @type {unknown} */ reason) => process.nextTick(callback, truthy(reason)),
    );
  }
  return Object.defineProperties(withCallback, {
    ...Object.getOwnPropertyDescriptors(original),
    length: { value: original.length + 1 },
    name: { value: `${original.name}Callbackified` },
  });
}

/** @param {Function} child @param {Function} parent */
function inherits(child, parent) {
  if (child === undefined || child === null) wrongType('ctor', 'Function', child);
  if (parent === undefined || parent === null) wrongType('superCtor', 'Function', parent);
  if (parent.prototype === undefined) wrongType('superCtor.prototype', 'Object', parent.prototype);
  Object.defineProperty(child, 'super_', { value: parent, writable: true, configurable: true });
  Object.setPrototypeOf(child.prototype, parent.prototype);
}

/** The codes that have been warned of. */
const warnedOf = new Set();

/** @param {Function} original @param {string} message @param {string} [code] */
function deprecate(original, message, code) {
  if (code !== undefined) validateString(code, 'code');
  /** @this {unknown} @param {unknown[]} args */
  function deprecated(...args) {
    if (!process.noDeprecation && !warnedOf.has(code ?? deprecated)) {
      warnedOf.add(code ?? deprecated);
      process.emitWarning(message, 'DeprecationWarning', code);
    }
    return new.target ? Reflect.construct(original, args, new.target) : original.apply(this, args);
  }
  if (original.prototype) deprecated.prototype = original.prototype;
  Object.defineProperty(deprecated, 'length', { value: original.length });
  return Object.setPrototypeOf(deprecated, original);
}

/** @param {string} section @param {(log: Function) => void} [onFirstUse] */
function debuglog(section, onFirstUse) {
  const patterns = process.env.NODE_DEBUG?.replace(/[^\w*,]/g, '\\$&')
    .replaceAll('*', '.*')
    .replaceAll(',', '|');
  const enabled = Boolean(patterns) && new RegExp(`^(${patterns})$`, 'i').test(section);
  /** @param {unknown[]} args */
  function log(...args) {
    const callback = onFirstUse;
    onFirstUse = undefined;
    if (typeof callback === 'function') callback(log);
    if (enabled) process.stderr.write(`${section.toUpperCase()} ${process.pid}: ${inspection().format(...args)}\n`);
  }
  log.enabled = enabled;
  return log;
}

/** @param {string | string[]} format @param {string} text @param {{validateStream?: boolean, stream?: any}} [options] */
function styleText(format, text, { validateStream = true, stream = process.stdout } = {}) {
  validateString(text, 'text');
  const { colors } = inspection().inspect;
  const styles = [format].flat().filter((name) => name !== 'none');
  for (const name of styles) if (!colors[name]) validateOneOf(name, 'format', Object.getOwnPropertyNames(colors));
  const forced = ['', '1', '2', '3', 'true'].includes(/** @type {string} */ (process.env.FORCE_COLOR));
  if (validateStream && !stream.isTTY && !forced) return text;
  return styles.reduceRight((inner, name) => `\x1b[${colors[name][0]}m${inner}\x1b[${colors[name][1]}m`, text);
}

/** @param {AbortSignal} signal @param {object} resource */
async function aborted(signal, resource) {
  if (!(signal instanceof AbortSignal)) wrongType('signal', 'AbortSignal', signal);
  if (typeof resource !== 'function' && !Array.isArray(resource)) validateObject(resource, 'resource');
  if (signal.aborted) return Promise.resolve();
  return new Promise((resolve) => signal.addEventListener('abort', resolve, { once: true }));
}

/** @param {number} errno */
function systemErrorOf(errno) {
  validateNumber(errno, 'err');
  if (!(errno < 0 && Number.isSafeInteger(errno)))
    require('internal/validators').outOfRange('err', 'a negative integer', errno);
  return require('internal/errno').lookUp(errno);
}

/** @type {Record<string, any>} */
const util = {
  _extend: (/** @type {object} */ target, /** @type {unknown} */ source) =>
    typeof source === 'object' ? Object.assign(target, source) : target,
  aborted,
  callbackify,
  debug: debuglog,
  debuglog,
  deprecate,
  format: (/** @type {unknown[]} */ ...args) => inspection().format(...args),
  formatWithOptions: (/** @type {unknown[]} */ ...args) => inspection().formatWithOptions(...args),
  getSystemErrorMap: () =>
    new Map(Object.entries(require('internal/errno').ERRORS).map(([code, [errno, text]]) => [errno, [code, text]])),
  getSystemErrorMessage: (/** @type {number} */ errno) => systemErrorOf(errno).text,
  getSystemErrorName: (/** @type {number} */ errno) => systemErrorOf(errno).code,
  inherits,
  isArray: Array.isArray,
  isDeepStrictEqual: (/** @type {unknown} */ a, /** @type {unknown} */ b) =>
    require('internal/util/equal').deepEqual(a, b, 'strict'),
  /** @param {unknown} [count] */
  getCallSites: (count) => require('internal/call_sites').getCallSites(typeof count === 'number' ? count : 10),
  /** @param {{allowNegative?: boolean}} [config] */
  parseArgs(config) {
    if (config?.allowNegative) require('internal/refuse').refuse('util.parseArgs with allowNegative');
    return require('npm/@pkgjs/parseargs').parseArgs(config);
  },
  promisify,
  stripVTControlCharacters: (/** @type {string} */ text) => inspection().stripVTControlCharacters(text),
  styleText,
  toUSVString: (/** @type {unknown} */ text) => `${text}`.toWellFormed(),
};

// A stand-in, because packages take `inspect` and `inspect.custom` as they load and then rarely call it.
util.inspect = function inspect(/** @type {unknown[]} */ ...args) {
  return inspection().inspect(...args);
};
util.inspect.custom = Symbol.for('nodejs.util.inspect.custom');
for (const name of ['colors', 'styles', 'defaultOptions']) {
  Object.defineProperty(util.inspect, name, {
    enumerable: true,
    configurable: true,
    get: () => inspection().inspect[name],
    set(value) {
      inspection().inspect[name] = value;
    },
  });
}

lazy(util, ['types'], () => ({ types: require('util/types') }));
lazy(util, ['TextDecoder', 'TextEncoder'], () => require('internal/web/encoding'));
if (require('internal/profile').major < 24) Object.assign(util, require('internal/util/removed'));
require('internal/refuse').refuseRest(util, 'util', [
  'MIMEParams',
  'MIMEType',
  '_errnoException',
  '_exceptionWithHostPort',
  'convertProcessSignalToExitCode',
  'diff',
  'parseEnv',
  'setTraceSigInt',
  'transferableAbortController',
  'transferableAbortSignal',
]);

module.exports = util;
