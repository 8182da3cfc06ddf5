'use strict';

const { major } = require('internal/profile');

class AssertionError extends Error {
  /** @param {{message?: unknown, actual?: unknown, expected?: unknown, operator?: string, stackStartFn?: Function}} options */
  constructor(options) {
    require('internal/validators').validateObject(options, 'options');
    const { actual, expected, operator } = options;
    const given = options.message === undefined || options.message === null ? undefined : String(options.message);
    // From Node 22 the diff follows the user's message.
    const asGiven =
      given !== undefined && (major < 22 || !/^(strict|deepStrict|partialDeepStrict)Equal$/.test(`${operator}`));
    super(asGiven ? given : require('internal/assert/message')(actual, expected, `${operator}`, given));
    Object.assign(this, { generatedMessage: !options.message, code: 'ERR_ASSERTION', actual, expected, operator });
    if (major >= 22) this.diff = 'simple';
    Object.defineProperty(this, 'name', { value: 'AssertionError', writable: true, configurable: true });
    this.stack = String(this.stack).replace(/^\w*Error/, 'AssertionError [ERR_ASSERTION]');
  }

  toString() {
    return `${this.name} [ERR_ASSERTION]: ${this.message}`;
  }

  /** The message has shown the values already. @param {number} depth @param {object} options @param {Function} inspect */
  [Symbol.for('nodejs.util.inspect.custom')](depth, options, inspect) {
    return inspect(this, { ...options, customInspect: false, depth: 0 });
  }
}

/**
 * Throws the user's error if `message` is one, or else an AssertionError.
 * @param {string} operator @param {unknown} actual @param {unknown} expected
 * @param {unknown} message the user's @param {string} [fallback] in place of the usual comparison @returns {never}
 */
function raise(operator, actual, expected, message, fallback) {
  if (message instanceof Error) throw message;
  const error = new AssertionError({ operator, actual, expected, message: message ?? fallback });
  // As in Node, the stack begins at the assertion.
  error.stack = String(error.stack).replace(/(\n {4}at .*node:(internal\/)?assert.*)+/, '');
  throw Object.assign(error, { generatedMessage: !message });
}

module.exports = { AssertionError, raise };
