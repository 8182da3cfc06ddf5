// Says what went wrong: on standard error as Node does, and in one line for the run's outcome.
'use strict';

const { ignoresStderr, write } = require('binding/output');
const binding = require('binding/process');
const { syncModules, version } = require('internal/profile');

/** @typedef {{file: string, line: number, column: number}} Place */

/** @param {any} value */
const isErrorLike = (value) => typeof value === 'object' && value !== null && Object.hasOwn(value, 'stack');

/** @param {unknown} value @param {object} [options] @returns {string} */
const inspect = (value, options = {}) => require('internal/inspect').inspect(value, options);

const FRAME = /^ +at (?!(?:[\w$]+ \()?node:)(?:.*? \()?((?:file:\/\/)?\/.*):(\d+):(\d+)\)?$/gm;

/** The innermost line that is the user's own, or else a package's. @param {unknown} stack */
function placeIn(stack) {
  if (typeof stack !== 'string') return undefined;
  /** @type {Place | undefined} */
  let inPackage;
  FRAME.lastIndex = 0;
  for (let match; (match = FRAME.exec(stack)); ) {
    const { 1: file, 2: line, 3: column } = match;
    const place = { file, line: Number(line), column: Number(column) };
    if (!file.includes('/node_modules/')) return place;
    inPackage ??= place;
  }
  return inPackage;
}

/** By the I/O call that gave it, or its stack, or else the callback that threw it. @param {any} error */
const placeOf = (error) =>
  placeIn(require('internal/errors').origins.get(error)) ??
  placeIn(isErrorLike(error) && error.stack) ??
  placeIn(require('binding/origin').lineOfThrower());

/** As in "AssertionError: called back 2 times". @param {any} error */
function summary(error) {
  if (!isErrorLike(error) && !(error instanceof Error)) return `uncaught ${inspect(error)}`;
  const message = String(error.message)
    .trim()
    .replace(/\s*\n\s*/g, ' ');
  const hidesCode = typeof error.code === 'string' && !error.code.startsWith('ERR_') && !message.includes(error.code);
  return `${error.name}${message && ': '}${message}${hidesCode ? ` (${error.code})` : ''}`;
}

/** @param {Place} place */
function excerpt({ file, line, column }) {
  const text = require('internal/modules/files').sourceOf(file)?.split('\n', line)[line - 1]?.trimEnd();
  if (text === undefined) return '';
  return `${file}:${line}\n${text}\n${text.slice(0, column - 1).replace(/[^\t]/g, ' ')}^\n\n`;
}

/** The inspector is only loaded for an error that has more to show than its stack. @param {any} error */
function shown(error) {
  if (typeof error === 'string') return error;
  const isBare = error instanceof Error && Object.keys(error).length === 0 && !('cause' in error || 'errors' in error);
  if (isBare && error.constructor.name === error.name && error.stack) return error.stack;
  // As in Node, no inspector of the script's is called.
  return inspect(error, { customInspect: false, depth: 5 });
}

/** An error's getters and `toString` are the script's, and may throw. @template T @param {() => T} describe @param {T} otherwise */
function safely(describe, otherwise) {
  try {
    return describe();
  } catch {
    return otherwise;
  }
}

/** @param {unknown} error @param {(message: string, file?: string, line?: number) => void} take */
function summarize(error, take) {
  const place = safely(() => placeOf(error), undefined);
  take(
    safely(() => summary(error), 'uncaught exception'),
    place?.file,
    place?.line,
  );
  return place;
}

/** @param {unknown} error */
function report(error) {
  const place = summarize(error, binding.fail);
  if (ignoresStderr()) return;
  write(
    2,
    `${place ? excerpt(place) : ''}${safely(() => shown(error), 'uncaught exception')}\n\nNode.js v${version}\n`,
  );
}

function reportUnsettledAwait() {
  const [file, line] = require('binding/modules').unsettledAwait();
  const where = file ? ` at ${file}:${line}` : '';
  binding.fail(`the top-level await${where} never settled`, file, line);
  if (syncModules) write(2, `Warning: Detected unsettled top-level await${where}\n`);
}

/** @param {unknown} reason of a rejection */
function asError(reason) {
  if (isErrorLike(reason)) return reason;
  const text =
    typeof reason === 'object' && reason !== null ? `#<${reason.constructor?.name ?? 'Object'}>` : String(reason);
  const error = new Error(
    'This error originated either by throwing inside of an async function without a catch block, or by rejecting ' +
      `a promise which was not handled with .catch(). The promise rejected with the reason "${text}".`,
  );
  return Object.assign(error, { name: 'UnhandledPromiseRejection', code: 'ERR_UNHANDLED_REJECTION' });
}

module.exports = {
  asError,
  placeOf,
  report,
  reportUnsettledAwait,
  summary,
  /** @param {unknown} error */
  trace: (error) => void summarize(error, binding.traceThrow),
};
