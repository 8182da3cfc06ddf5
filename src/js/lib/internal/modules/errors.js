// The loaders' errors.
'use strict';

/** @param {string} code @param {string} message */
function loaderError(code, message, Base = Error) {
  return require('internal/errors').codedError(Base, code, message);
}

/** Its stack begins at the fault. @param {string} message @param {string} file @param {number} line @param {number} column */
function syntaxError(message, file, line, column) {
  const error = new SyntaxError(message);
  error.stack = String(error.stack).replace(/\n|$/, (end) => `\n    at ${file}:${line}:${column}${end}`);
  return error;
}

/** @param {string} request @param {any} parent a CommonJS module */
function notFound(request, parent) {
  const requireStack = [];
  for (let module = parent; module; module = module.parent) requireStack.push(module.filename ?? module.id);
  const chain = requireStack.length > 0 ? `\nRequire stack:\n- ${requireStack.join('\n- ')}` : '';
  return Object.assign(new Error(`Cannot find module '${request}'${chain}`), {
    code: 'MODULE_NOT_FOUND',
    requireStack,
  });
}

module.exports = { loaderError, notFound, syntaxError };
