// Node's modules that have no file here. Loading one is harmless, and using it is refused.
'use strict';

const { refuse, refusing } = require('internal/refuse');

/** The functions, classes and objects that each exports. @type {Record<string, string>} */
const EXPORTS = {
  child_process: `ChildProcess exec execFile execFileSync execSync fork spawn spawnSync`,
  cluster: `Worker workers settings setupPrimary setupMaster fork disconnect`,
  dgram: `createSocket Socket`,
  domain: `Domain createDomain create`,
  http2: `
    connect constants createServer createSecureServer getDefaultSettings getPackedSettings getUnpackedSettings
    sensitiveHeaders performServerHandshake Http2ServerRequest Http2ServerResponse`,
  inspector: `open close url waitForDebugger console Session Network NetworkResources DOMStorage`,
  'inspector/promises': `open close url waitForDebugger console Session Network NetworkResources DOMStorage`,
  repl: `start writer REPLServer Recoverable REPL_MODE_SLOPPY REPL_MODE_STRICT isValidSyntax`,
  sea: `isSea getAsset getRawAsset getAssetAsBlob getAssetKeys`,
  sqlite: `DatabaseSync StatementSync Session constants backup`,
  tls: `
    getCiphers rootCertificates getCACertificates setDefaultCACertificates convertALPNProtocols
    checkServerIdentity createSecureContext SecureContext TLSSocket Server createServer connect`,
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
    MessagePort MessageChannel markAsUncloneable markAsUntransferable isMarkedAsUntransferable
    moveMessagePortToContext receiveMessageOnPort resourceLimits postMessageToThread Worker BroadcastChannel
    setEnvironmentData getEnvironmentData SHARE_ENV locks`,
  'test/reporters': `dot junit spec tap lcov`,
};

/** What programs ask to learn that they are the only thread and process. @type {Record<string, object>} */
const FACTS = {
  cluster: { isMaster: true, isPrimary: true, isWorker: false, SCHED_NONE: 1, SCHED_RR: 2, schedulingPolicy: 2 },
  domain: { active: null },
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
  return { ...Object.fromEntries(names.map((name) => [name, refusingObject(`${module}.${name}`)])), ...FACTS[module] };
}

module.exports = { standIn };
