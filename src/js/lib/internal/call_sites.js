// V8's call sites, for Error.prepareStackTrace.
'use strict';

/** @typedef {[name: string | null, file: string | undefined, line: number, column: number]} Frame */

class CallSite {
  #frame;

  /** @param {Frame} frame */
  constructor(frame) {
    this.#frame = frame;
  }

  getFunctionName() {
    return this.#frame[0];
  }

  getFileName() {
    return this.#frame[1];
  }

  getScriptNameOrSourceURL() {
    return this.#frame[1];
  }

  getLineNumber() {
    return this.#frame[2];
  }

  getColumnNumber() {
    return this.#frame[3];
  }

  isEval() {
    return this.#frame[1] === undefined;
  }

  toString() {
    const [name, file = '<anonymous>', line, column] = this.#frame;
    return name ? `${name} (${file}:${line}:${column})` : `${file}:${line}:${column}`;
  }
}

/** The engine does not keep a frame's `this`, so each answers as a plain call in strict code does. */
const ANSWERS = {
  getEvalOrigin: undefined,
  getFunction: undefined,
  getMethodName: null,
  getPromiseIndex: null,
  getThis: undefined,
  getTypeName: null,
  isAsync: false,
  isConstructor: false,
  isNative: false,
  isPromiseAll: false,
  isToplevel: true,
};
for (const [name, answer] of Object.entries(ANSWERS)) {
  Object.defineProperty(CallSite.prototype, name, { value: () => answer, writable: true, configurable: true });
}

/** @param {Error} error @param {Frame[]} frames */
exports.prepareStack = (error, frames) =>
  /** @type {any} */ (Error).prepareStackTrace(
    error,
    frames.map((frame) => new CallSite(frame)),
  );

/** For util.getCallSites, whose own frame it leaves out. @param {number} count */
exports.getCallSites = function getCallSites(count) {
  const { prepareStackTrace, stackTraceLimit } = Error;
  /** @type {any} */
  const holder = {};
  Error.prepareStackTrace = (_, sites) => sites;
  Error.stackTraceLimit = count + 1;
  Error.captureStackTrace(holder, getCallSites);
  Object.assign(Error, { prepareStackTrace, stackTraceLimit });
  return holder.stack.slice(1).map((/** @type {CallSite} */ site) => ({
    __proto__: null,
    functionName: site.getFunctionName() ?? '',
    scriptName: site.getFileName() ?? '',
    lineNumber: site.getLineNumber(),
    columnNumber: site.getColumnNumber(),
    column: site.getColumnNumber(),
  }));
};
