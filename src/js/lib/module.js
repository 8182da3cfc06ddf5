'use strict';

const { builtinName, listBuiltins } = require('internal/modules/builtins');
const { Module, requireFor } = require('internal/modules/commonjs');
const { folderOf, pathOf } = require('internal/modules/files');
const { refuseRest } = require('internal/refuse');

/** @param {string | URL} location */
function createRequire(location) {
  const text = String(location);
  if (!/^(\/|file:)/.test(text)) {
    const wanted = 'must be a file URL object, file URL string, or absolute path string';
    require('internal/validators').wrongValue('filename', location, wanted);
  }
  const filename = (text.startsWith('/') ? text : pathOf(text)).replace(/\/$/, '/noop.js');
  return requireFor(Object.assign(new Module(filename), { filename, paths: Module._nodeModulePaths(folderOf(filename)) }));
}

module.exports = Object.assign(Module, {
  Module,
  builtinModules: listBuiltins(),
  createRequire,
  globalPaths: [],
  /** @param {string} name */
  isBuiltin: (name) => builtinName(name) !== undefined,
  findSourceMap: () => undefined,
  enableCompileCache: () => ({ status: 3 }),
  flushCompileCache() {},
  getCompileCacheDir: () => undefined,
});

refuseRest(Module, 'module', [
  'SourceMap', 'findPackageJSON', 'getSourceMapsSupport', 'register', 'registerHooks', 'runMain',
  'setSourceMapsSupport', 'stripTypeScriptTypes', 'syncBuiltinESMExports', 'wrap', '_findPath', '_initPaths',
  '_resolveLookupPaths',
]);
