// Node's modules that have no file here. Loading one is harmless, and using it is refused.
'use strict';

const { lazy } = require('internal/lazy');
const { refuse, refusing, refusingToConnect } = require('internal/refuse');

/** The functions, classes and objects that each exports. @type {Record<string, string>} */
const EXPORTS = {
  child_process: `ChildProcess exec execFile execFileSync execSync fork spawn spawnSync`,
  cluster: `Worker workers settings setupPrimary setupMaster fork disconnect`,
  dgram: `createSocket Socket`,
  domain: `Domain createDomain create`,
  http2: `
    connect createServer createSecureServer getDefaultSettings getPackedSettings getUnpackedSettings
    sensitiveHeaders performServerHandshake Http2ServerRequest Http2ServerResponse`,
  inspector: `open close url waitForDebugger console Session Network NetworkResources DOMStorage`,
  'inspector/promises': `open close url waitForDebugger console Session Network NetworkResources DOMStorage`,
  repl: `start writer REPLServer Recoverable REPL_MODE_SLOPPY REPL_MODE_STRICT isValidSyntax`,
  sea: `isSea getAsset getRawAsset getAssetAsBlob getAssetKeys`,
  sqlite: `DatabaseSync StatementSync Session constants backup`,
  tls: `
    getCiphers rootCertificates getCACertificates setDefaultCACertificates convertALPNProtocols
    checkServerIdentity createSecureContext SecureContext Server createServer`,
  trace_events: `createTracing getEnabledCategories`,
  v8: `
    cachedDataVersionTag getHeapSnapshot getHeapStatistics getHeapSpaceStatistics getHeapCodeStatistics
    getCppHeapStatistics setFlagsFromString Serializer Deserializer DefaultSerializer DefaultDeserializer
    deserialize takeCoverage stopCoverage serialize writeHeapSnapshot promiseHooks queryObjects
    startupSnapshot setHeapSnapshotNearHeapLimit GCProfiler isStringOneByteRepresentation startCpuProfile`,
  vm: `
    Script createContext createScript runInContext runInNewContext runInThisContext isContext compileFunction
    measureMemory constants`,
  wasi: `WASI`,
  worker_threads: `
    markAsUncloneable markAsUntransferable isMarkedAsUntransferable
    moveMessagePortToContext receiveMessageOnPort resourceLimits postMessageToThread Worker BroadcastChannel
    setEnvironmentData getEnvironmentData SHARE_ENV locks`,
  'test/reporters': `dot junit spec tap lcov`,
};

/** By their codes in RFC 9113. */
const HTTP2_ERRORS = `NO_ERROR PROTOCOL_ERROR INTERNAL_ERROR FLOW_CONTROL_ERROR SETTINGS_TIMEOUT STREAM_CLOSED
  FRAME_SIZE_ERROR REFUSED_STREAM CANCEL COMPRESSION_ERROR CONNECT_ERROR ENHANCE_YOUR_CALM INADEQUATE_SECURITY
  HTTP_1_1_REQUIRED`.split(/\s+/);

/** Header names and methods follow from their keys. HTTP clients read them as they load. */
const http2Constants = new Proxy({}, {
  get(_, key) {
    if (typeof key === 'symbol' || key === 'then') return undefined;
    if (key.startsWith('NGHTTP2_') && HTTP2_ERRORS.includes(key.slice(8))) return HTTP2_ERRORS.indexOf(key.slice(8));
    const [, kind, name] = /^HTTP2_(HEADER|METHOD)_(.+)/.exec(key) ?? refuse(`http2.constants.${key}`);
    const isPseudo = ['STATUS', 'METHOD', 'AUTHORITY', 'SCHEME', 'PATH', 'PROTOCOL'].includes(name);
    const spelled = name.replaceAll('_', '-');
    return kind === 'METHOD' ? spelled : `${isPseudo ? ':' : ''}${spelled.toLowerCase()}`;
  },
});

/** As it loads, http2-wrapper wraps a PassThrough only to reach a private class. Nothing else may be asked. @param {unknown} stream */
function TLSSocket(stream) {
  if (!(stream instanceof require('stream').PassThrough)) refuse('tls.TLSSocket');
  const _handle = { _parentWrap: { constructor: refusing('JSStreamSocket') } };
  return new Proxy({}, { get: (_, key) => (key === '_handle' ? _handle : refuse(`tls.TLSSocket#${String(key)}`)) });
}
Object.defineProperty(TLSSocket, Symbol.for('loopsim.refuses'), { value: true });

/** Mostly what programs ask to learn that they are the only thread and process. @type {Record<string, object>} */
const FACTS = {
  cluster: { isMaster: true, isPrimary: true, isWorker: false, SCHED_NONE: 1, SCHED_RR: 2, schedulingPolicy: 2 },
  domain: { active: null },
  http2: { constants: http2Constants },
  tls: { TLSSocket, connect: refusingToConnect('tls.connect') },
  worker_threads: { isMainThread: true, parentPort: null, threadId: 0, threadName: '', isInternalThread: false, workerData: null },
};

/** Whatever is read from it refuses when called. @param {string} name */
function refusingObject(name) {
  return new Proxy(refusing(name), {
    get: (target, key) =>
      typeof key === 'symbol' || key in target || key === 'then' ? target[key] : refuse(`${name}.${key}`),
  });
}

/** @param {string} module */
function standIn(module) {
  if (!Object.hasOwn(EXPORTS, module)) return refusingObject(module);
  const names = EXPORTS[module].trim().split(/\s+/);
  const exports = { ...Object.fromEntries(names.map((name) => [name, refusingObject(`${module}.${name}`)])), ...FACTS[module] };
  if (module === 'worker_threads') lazy(exports, ['MessageChannel', 'MessagePort'], () => require('internal/web/messaging'));
  return exports;
}

module.exports = { standIn };
