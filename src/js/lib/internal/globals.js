// Node's globals. Each module here is loaded when a script first reads one of its names.
'use strict';

/** For each module, the globals that are its exports of the same name. @type {Record<string, string[]>} */
const EXPORTED = {
  buffer: ['Buffer'],
  'stream/web': [
    'ByteLengthQueuingStrategy', 'CountQueuingStrategy', 'ReadableByteStreamController', 'ReadableStream',
    'ReadableStreamBYOBReader', 'ReadableStreamBYOBRequest', 'ReadableStreamDefaultController',
    'ReadableStreamDefaultReader', 'TextDecoderStream', 'TextEncoderStream', 'TransformStream',
    'TransformStreamDefaultController', 'WritableStream', 'WritableStreamDefaultController',
    'WritableStreamDefaultWriter',
  ],
  url: ['URL', 'URLSearchParams'],
  'internal/web/abort': ['AbortController', 'AbortSignal'],
  'internal/web/blob': ['Blob', 'File'],
  'internal/web/dom_exception': ['DOMException'],
  'internal/web/encoding': ['TextDecoder', 'TextEncoder', 'atob', 'btoa'],
  'internal/web/event_target': ['CustomEvent', 'Event', 'EventTarget'],
  'internal/web/messaging': ['MessageChannel', 'MessageEvent', 'MessagePort'],
  'internal/web/structured_clone': ['structuredClone'],
  'internal/fetch/globals': ['FormData', 'Headers', 'Request', 'Response', 'fetch'],
  'internal/performance': ['PerformanceEntry', 'PerformanceMark', 'PerformanceMeasure', 'PerformanceObserver', 'performance'],
  'internal/crypto/web': ['crypto'],
  'internal/language/weak': ['FinalizationRegistry', 'WeakRef'],
  'internal/language/async_loops': ['__loopsimAsync'],
  'internal/unsimulated_globals': [
    'AsyncDisposableStack', 'BroadcastChannel', 'CloseEvent', 'CompressionStream',
    'Crypto', 'CryptoKey', 'DecompressionStream', 'DisposableStack',
    'Intl', 'Navigator', 'Performance', 'PerformanceObserverEntryList', 'PerformanceResourceTiming',
    'SubtleCrypto', 'URLPattern',
    'WebAssembly', 'WebSocket', 'navigator',
  ],
};

const { defineGlobals } = require('binding/globals');
const timers = require('timers');

for (const module in EXPORTED) defineGlobals(module, EXPORTED[module]);

Object.assign(globalThis, {
  global: globalThis,
  clearImmediate: timers.clearImmediate,
  setImmediate: timers.setImmediate,
  clearInterval: timers.clearInterval,
  clearTimeout: timers.clearTimeout,
  setInterval: timers.setInterval,
  setTimeout: timers.setTimeout,
  queueMicrotask: require('binding/timers').queueMicrotask,
});
Object.defineProperties(globalThis, {
  process: { value: require('process'), writable: true, configurable: true },
  console: { value: require('internal/global_console'), writable: true, configurable: true },
  [Symbol.toStringTag]: { value: 'global', configurable: true },
});
