// Node's coded errors and system errors.
//
//   throw new codes.ERR_INVALID_ARG_TYPE('path', ['string', 'Buffer'], value);
//   throw codedError(TypeError, 'ERR_SOMETHING', 'A message that only one module needs');
//   throw systemError('ENOENT', 'open', { path });
'use strict';

/** @typedef {Error & Record<string, any>} CodedError */

/** @param {unknown} value @param {object} [options] @returns {string} */
const inspect = (value, options) => require('internal/inspect').inspect(value, options);

/** @this {CodedError} */
function toString() {
  return `${this.name} [${this.code}]: ${this.message}`;
}

/**
 * An error of class `Base` with a `code`, which its stack and its string show too.
 * @param {ErrorConstructor} Base @param {string} code @param {string} message @returns {CodedError}
 */
function codedError(Base, code, message) {
  const error = /** @type {CodedError} */ (new Base(message));
  error.stack = String(error.stack).replace(Base.name, `${Base.name} [${code}]`);
  error.code = code;
  return Object.defineProperty(error, 'toString', { value: toString, writable: true, configurable: true });
}

/** @param {string} text @param {number} limit @param {number} kept */
const shorten = (text, limit, kept) => (text.length > limit ? `${text.slice(0, kept)}...` : text);

/** "a", "a or b", "a, b, or c". @param {string[]} words */
function either(words, conjunction = 'or') {
  if (words.length < 3) return words.join(` ${conjunction} `);
  return `${words.slice(0, -1).join(', ')}, ${conjunction} ${words.at(-1)}`;
}

/** What follows "Received". @param {any} value @returns {string} */
function describe(value) {
  if (value === null || value === undefined) return String(value);
  if (typeof value === 'function') return `function ${value.name}`;
  if (typeof value === 'object') {
    return value.constructor?.name ? `an instance of ${value.constructor.name}` : inspect(value, { depth: -1 });
  }
  if (typeof value !== 'string') return `type ${typeof value} (${inspect(value)})`;
  const text = shorten(value, 28, 25);
  return `type string (${text.includes("'") ? JSON.stringify(text) : `'${text}'`})`;
}

/** @param {string} name */
const kindOf = (name) => (name.includes('.') ? 'property' : 'argument');

/** @param {string} name @param {string | string[]} expected @param {unknown} value */
function wrongType(name, expected, value) {
  const wanted = [expected].flat();
  const isType = (/** @type {string} */ word) =>
    /^(string|[fF]unction|number|[oO]bject|boolean|bigint|symbol)$/.test(word);
  let types = wanted.filter(isType).map((word) => word.toLowerCase());
  const classes = wanted.filter((word) => !isType(word) && /^[A-Z][a-zA-Z0-9]*$/.test(word));
  const others = wanted.filter((word) => !isType(word) && !classes.includes(word));
  if (classes.length > 0 && types.includes('object')) {
    types = types.filter((word) => word !== 'object');
    classes.push('Object');
  }
  const parts = [];
  if (types.length > 0) parts.push(`${types.length > 1 ? 'one of' : 'of'} type ${either(types)}`);
  if (classes.length > 0) parts.push(`an instance of ${either(classes)}`);
  if (others.length > 1) parts.push(`one of ${either(others)}`);
  if (others.length === 1) parts.push(/[A-Z]/.test(others[0]) ? `an ${others[0]}` : others[0]);
  const subject = name.endsWith(' argument') ? name : `"${name}" ${kindOf(name)}`;
  return `The ${subject} must be ${parts.join(' or ')}. Received ${describe(value)}`;
}

/** @param {string} name @param {string} range @param {any} value */
function outOfRange(name, range, value) {
  const huge = (typeof value === 'bigint' || Number.isInteger(value)) && Math.abs(Number(value)) > 2 ** 32;
  const shown = huge ? inspect(value, { numericSeparator: true }) : inspect(value);
  return `The value of "${name}" is out of range. It must be ${range}. Received ${shown}`;
}

/** @param {(string | string[])[]} names */
function missing(...names) {
  const quoted = names.map((name) => `"${[name].flat().join('" or "')}"`);
  return `The ${either(quoted, 'and')} argument${names.length > 1 ? 's' : ''} must be specified`;
}

/** Each %s takes the next argument. @type {Record<string, [ErrorConstructor, string | ((...args: any[]) => string)]>} */
const MESSAGES = {
  ERR_AMBIGUOUS_ARGUMENT: [TypeError, 'The "%s" argument is ambiguous. %s'],
  ERR_BUFFER_OUT_OF_BOUNDS: [
    RangeError,
    (name) => (name ? `"${name}" is outside of buffer bounds` : 'Attempt to access memory outside buffer bounds'),
  ],
  ERR_EVENT_RECURSION: [Error, 'The event "%s" is already being dispatched'],
  ERR_FALSY_VALUE_REJECTION: [Error, 'Promise was rejected with falsy value'],
  ERR_ILLEGAL_CONSTRUCTOR: [TypeError, 'Illegal constructor'],
  ERR_INVALID_ARG_TYPE: [TypeError, wrongType],
  ERR_INVALID_ARG_VALUE: [
    TypeError,
    (name, value, reason = 'is invalid') =>
      `The ${kindOf(name)} '${name}' ${reason}. Received ${shorten(inspect(value), 128, 128)}`,
  ],
  ERR_INVALID_BUFFER_SIZE: [RangeError, 'Buffer size must be a multiple of %s'],
  ERR_INVALID_FILE_URL_HOST: [TypeError, 'File URL host must be "localhost" or empty on %s'],
  ERR_INVALID_FILE_URL_PATH: [TypeError, 'File URL path %s'],
  ERR_INVALID_RETURN_VALUE: [
    TypeError,
    (wanted, name, value) =>
      `Expected ${wanted} to be returned from the "${name}" function but got ${describe(value)}.`,
  ],
  ERR_INVALID_STATE: [Error, 'Invalid state: %s'],
  ERR_INVALID_THIS: [TypeError, 'Value of "this" must be of type %s'],
  ERR_INVALID_URL: [TypeError, 'Invalid URL'],
  ERR_INVALID_URL_SCHEME: [TypeError, 'The URL must be of scheme %s'],
  ERR_METHOD_NOT_IMPLEMENTED: [Error, 'The %s method is not implemented'],
  ERR_MISSING_ARGS: [TypeError, missing],
  ERR_MULTIPLE_CALLBACK: [Error, 'Callback called multiple times'],
  ERR_OUT_OF_RANGE: [RangeError, outOfRange],
  ERR_STREAM_ALREADY_FINISHED: [Error, 'Cannot call %s after a stream was finished'],
  ERR_STREAM_CANNOT_PIPE: [Error, 'Cannot pipe, not readable'],
  ERR_STREAM_DESTROYED: [Error, 'Cannot call %s after a stream was destroyed'],
  ERR_STREAM_NULL_VALUES: [TypeError, 'May not write null values to stream'],
  ERR_STREAM_PREMATURE_CLOSE: [Error, 'Premature close'],
  ERR_STREAM_PUSH_AFTER_EOF: [Error, 'stream.push() after EOF'],
  ERR_STREAM_UNABLE_TO_PIPE: [Error, 'Cannot pipe to a closed or destroyed stream'],
  ERR_STREAM_UNSHIFT_AFTER_END_EVENT: [Error, 'stream.unshift() after end event'],
  ERR_STREAM_WRITE_AFTER_END: [Error, 'write after end'],
  ERR_UNHANDLED_ERROR: [Error, 'Unhandled error. (%s)'],
  ERR_UNKNOWN_ENCODING: [TypeError, 'Unknown encoding: %s'],
  ERR_UNKNOWN_SIGNAL: [TypeError, 'Unknown signal: %s'],
  ERR_USE_AFTER_CLOSE: [Error, '%s was closed'],
};

/** Each works with `new` and without. @type {Record<string, any>} */
const codes = {};
for (const code in MESSAGES) {
  codes[code] = function (/** @type {any[]} */ ...args) {
    const [Base, text] = MESSAGES[code];
    const message = typeof text === 'function' ? text(...args) : text.replace(/%s/g, () => String(args.shift()));
    return codedError(Base, code, message);
  };
}

class AbortError extends Error {
  /** @param {string} [message] @param {ErrorOptions} [options] */
  constructor(message = 'The operation was aborted', options = undefined) {
    super(message, options);
    this.code = 'ABORT_ERR';
    this.name = 'AbortError';
  }
}

/**
 * A failed system call, worded as Node words those of fs: "ENOENT: no such file or directory, open 'a'".
 * @param {string | number} cause a code, or an errno of either sign
 * @param {string} syscall @param {{path?: string, dest?: string}} [files] @param {(message: string) => Error} [newError]
 * @returns {CodedError}
 */
function systemError(cause, syscall, { path, dest } = {}, newError = Error) {
  const { errno, code, text } = require('internal/errno').lookUp(cause);
  const where = (path === undefined ? '' : ` '${path}'`) + (dest === undefined ? '' : ` -> '${dest}'`);
  /** @type {any} */
  const error = newError(`${code}: ${text}, ${syscall}${where}`);
  error.errno = errno;
  error.code = code;
  error.syscall = syscall;
  if (path !== undefined) error.path = path;
  if (dest !== undefined) error.dest = dest;
  return error;
}

/**
 * A failed system call, worded as Node words those of net: "connect ECONNREFUSED 127.0.0.1:80".
 * @param {string | number} cause a code, or an errno of either sign
 * @param {string} syscall @param {string} [address] @param {number} [port] @returns {CodedError}
 */
function socketError(cause, syscall, address, port) {
  const { errno, code } = require('internal/errno').lookUp(cause);
  const error = new Error(`${syscall} ${code}${address ? ` ${address}` : ''}${port ? `:${port}` : ''}`);
  return Object.assign(error, { errno, code, syscall }, address && { address }, port && { port });
}

/** One error that stands for both, when the second came while handling the first. @param {any} inner @param {any} outer */
function aggregateTwoErrors(inner, outer) {
  if (!inner || !outer || inner === outer) return inner || outer;
  if (!Array.isArray(outer.errors)) {
    return Object.assign(new AggregateError([outer, inner], outer.message), { code: outer.code });
  }
  outer.errors.push(inner);
  return outer;
}

/** For an error that I/O gave, the line of a stack that made the call. @type {WeakMap<object, string>} */
const origins = new WeakMap();

module.exports = { AbortError, aggregateTwoErrors, codedError, codes, origins, socketError, systemError };
