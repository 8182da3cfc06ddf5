// How a process ends: 'beforeExit' and 'exit', uncaught errors and unhandled rejections. src/js/host.c calls in.
'use strict';

const binding = require('binding/process');
const { beforeNode11, major, syncModules } = require('internal/profile');
const process = /** @type {any} */ (require('process'));

const EXIT_UNCAUGHT = 1;
const EXIT_HANDLER_THREW = 7;
const EXIT_UNSETTLED_AWAIT = 13;

const failures = () => require('internal/process/failures');

/** @type {((error: unknown) => void) | null} */
let capture = null;
let isMainPending = false;

/** @param {any} code */
function checkedExitCode(code) {
  if (code === null || code === undefined) return undefined;
  const number = typeof code === 'string' && code !== '' && Number.isInteger(Number(code)) ? Number(code) : code;
  if (major >= 20 && !Number.isInteger(number)) require('internal/validators').validateInteger(code, 'code');
  return number;
}

/** @param {number} code */
function emitExit(code) {
  if (process._exiting) return;
  process._exiting = true;
  process.emit('exit', code);
}

/** process.exit @param {number} [code] */
function exit(code) {
  if (code !== undefined) process.exitCode = code;
  emitExit(process.exitCode ?? 0);
  if (process.exitCode) binding.fail(`exit code ${process.exitCode & 0xff}`);
  process.reallyExit(process.exitCode ?? 0);
}

/** The loop has nothing left to do. */
function emitLastExit() {
  const hangs = isMainPending && process.exitCode === undefined;
  if (hangs) {
    failures().reportUnsettledAwait();
    process.exitCode = EXIT_UNSETTLED_AWAIT;
  }
  emitExit(hangs && !syncModules ? 0 : (process.exitCode ?? 0));
}

/** Returns only if a listener took the error. @param {unknown} error */
function uncaught(error, origin = 'uncaughtException') {
  if (binding.isTraced) failures().trace(error);
  try {
    process.emit('uncaughtExceptionMonitor', error, origin);
    if (capture) return capture(error);
    if (process.emit('uncaughtException', error, origin)) return;
  } catch (second) {
    failures().report(second);
    binding.exit(EXIT_HANDLER_THREW);
  }
  failures().report(error);
  try {
    if (!process._exiting) process.exitCode = EXIT_UNCAUGHT;
    emitExit(EXIT_UNCAUGHT);
  } finally {
    binding.exit(process.exitCode ?? EXIT_UNCAUGHT);
  }
}

/** An error that no callback threw, but a promise holds. @param {unknown} error */
function uncaughtRejection(error) {
  uncaught(error, 'unhandledRejection');
  binding.forceTurn();
}

const reported = new WeakSet();

/** @param {Promise<unknown>} promise */
function reportUnhandled(promise) {
  if (binding.isHandled(promise)) return;
  reported.add(promise);
  const reason = binding.promiseResult(promise);
  const context = require('binding/context');
  context.enter(context.ofRejection(promise));
  if (process.emit('unhandledRejection', reason, promise)) return;
  if (beforeNode11) process.emitWarning(String(reason), 'UnhandledPromiseRejectionWarning');
  else uncaughtRejection(failures().asError(reason));
}

/** @param {Promise<unknown>[]} handledLate @param {Promise<unknown>[]} unhandled */
function reportRejections(handledLate, unhandled) {
  for (const promise of handledLate) {
    if (!reported.delete(promise) || process.emit('rejectionHandled', promise)) continue;
    process.emitWarning('Promise rejection was handled asynchronously', 'PromiseRejectionHandledWarning');
  }
  let taken = 0;
  try {
    while (taken < unhandled.length) reportUnhandled(unhandled[taken++]);
  } finally {
    unhandled.splice(0, taken);
  }
}

module.exports = {
  beforeExit: () => process.emit('beforeExit', process.exitCode ?? 0),
  /** @param {((error: unknown) => void) | null} callback */
  captureWith: (callback) => void (capture = callback),
  checkedExitCode,
  emitLastExit,
  end: () => binding.exit(process.exitCode ?? 0),
  exit,
  isCapturing: () => capture !== null,
  reportRejections,
  /** @param {boolean} isPending */
  setMainPending: (isPending) => void (isMainPending = isPending),
  uncaught,
  uncaughtRejection,
};
