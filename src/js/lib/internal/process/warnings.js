// process.emitWarning, and the warnings that timers give.
'use strict';

const { nextTick } = require('binding/timers');
const process = require('process');

/** @param {any} warning @param {any} [type] or options @param {any} [code] */
function emitWarning(warning, type, code) {
  let detail;
  if (type !== null && typeof type === 'object') ({ type, code, detail } = type);
  if (typeof warning === 'string') {
    warning = new Error(warning);
    warning.name = typeof type === 'string' && type ? type : 'Warning';
    if (typeof code === 'string') warning.code = code;
    if (typeof detail === 'string') warning.detail = detail;
    Error.captureStackTrace(warning, emitWarning);
  } else if (!(warning instanceof Error)) {
    require('internal/validators').wrongType('warning', ['Error', 'string'], warning);
  }
  const isDeprecation = warning.name === 'DeprecationWarning';
  if (isDeprecation && process.noDeprecation) return;
  nextTick(function emitWarningEvent() {
    if (isDeprecation && process.throwDeprecation) throw warning;
    process.emit('warning', warning);
  });
}

let hasPrinted = false;

/** The listener that Node starts with. @param {any} warning */
function print(warning) {
  if (!(warning instanceof Error)) return;
  const { code, detail, name } = /** @type {any} */ (warning);
  let text = `(node:${process.pid}) ${code ? `[${code}] ` : ''}${name}: ${warning.message}\n`;
  if (typeof detail === 'string') text += `${detail}\n`;
  const flag = name === 'DeprecationWarning' ? 'deprecation' : 'warnings';
  if (!hasPrinted) text += `(Use \`node --trace-${flag} ...\` to show where the warning was created)\n`;
  hasPrinted = true;
  process.stderr.write(text);
}

const givenOnce = new Set();

/** @param {number} delay */
function warnOfDelay(delay) {
  const [name, fault] =
    delay > 0
      ? ['TimeoutOverflowWarning', 'does not fit into a 32-bit signed integer']
      : delay < 0
        ? ['TimeoutNegativeWarning', 'is a negative number']
        : ['TimeoutNaNWarning', 'is not a number'];
  if (givenOnce.has(name)) return;
  if (!(delay > 0)) givenOnce.add(name);
  process.emitWarning(`${delay} ${fault}.\nTimeout duration was set to 1.`, name);
}

module.exports = { emitWarning, print, warnOfDelay };
