// The CommonJS loader. Packages patch its underscored functions, so it calls them through Module.
'use strict';

const { compile } = require('binding/modules');
const { builtinName, loadBuiltin } = require('internal/modules/builtins');
const files = require('internal/modules/files');
const { formatOf } = require('internal/modules/packages');
const { major, syncModules } = require('internal/profile');

const resolver = () => require('internal/modules/resolve');
const errors = () => require('internal/modules/errors');

/** @type {any} */
let mainModule;
/** By folder and request. An entry holds while its module is in the cache. */
const resolved = new Map();

/** @type {any} */
const Module = /** @this {any} @param {any} [parent] */ function Module(id = '', parent = undefined) {
  this.id = id;
  this.path = id.startsWith('/') ? files.folderOf(id) : '.';
  this.exports = {};
  this.filename = null;
  this.loaded = false;
  this.children = [];
  Object.defineProperty(this, 'parent', { value: parent, writable: true, configurable: true });
  parent?.children?.push(this);
};

Module._cache = Object.create(null);
/** @param {string} folder */
Module._nodeModulePaths = (folder) => resolver().packageFolders(files.resolvePath(files.workingFolder(), folder));

/** @param {string} request @param {any} parent @param {boolean} [_isMain] @param {{paths?: string[]}} [options] */
Module._resolveFilename = (request, parent, _isMain, options) => {
  if (builtinName(request)) return request;
  if (request.startsWith('node:')) {
    throw errors().loaderError('ERR_UNKNOWN_BUILTIN_MODULE', `No such built-in module: ${request}`);
  }
  const extensions = Object.keys(Module._extensions);
  const inFolder = (/** @type {string} */ folder) => `${files.resolvePath(files.workingFolder(), folder)}/index.js`;
  for (const from of options?.paths?.map(inFolder) ?? [parent?.filename ?? inFolder('.')]) {
    const folders = () => (!options?.paths && parent?.paths) || Module._nodeModulePaths(files.folderOf(from));
    const found = resolver().resolveRequire(request, from, folders, extensions);
    if (found) return found;
  }
  throw errors().notFound(request, parent);
};

/** @param {string} request @param {any} parent @param {boolean} [isMain] */
Module._load = (request, parent, isMain) => {
  const key = `${parent?.path}\0${request}`;
  const known = resolved.get(key);
  const filename = isMain ? request : Module._cache[known] ? known : Module._resolveFilename(request, parent, false);
  if (parent?.filename) resolved.set(key, filename);
  const cached = Module._cache[filename];
  if (cached) {
    if (parent?.children && !parent.children.includes(cached)) parent.children.push(cached);
    return cached.exports;
  }
  if (!filename.startsWith('/')) return loadBuiltin(filename);
  const module = (Module._cache[filename] = new Module(filename, parent));
  if (isMain) {
    module.id = '.';
    mainModule = require('process').mainModule = module;
  }
  try {
    module.load(filename);
  } finally {
    if (!module.loaded) {
      delete Module._cache[filename];
      if (parent?.children) parent.children = parent.children.filter((/** @type {any} */ child) => child !== module);
    }
  }
  return module.exports;
};

/** @param {string} filename */
function sourceOf(filename) {
  const source = files.readText(filename);
  if (source === undefined) throw require('internal/errors').systemError('ENOENT', 'open', { path: filename });
  return source;
}

/** @type {Record<string, (module: any, filename: string) => void>} */
Module._extensions = {
  __proto__: null,
  '.js'(/** @type {any} */ module, /** @type {string} */ filename) {
    const source = sourceOf(filename);
    if (/\.[cm]?ts$/.test(filename) && major < 22) require('internal/refuse').refuse(`TypeScript on Node ${major}`);
    if (formatOf(filename, source) === 'commonjs') return module._compile(source, filename);
    if (!syncModules)
      throw errors().loaderError('ERR_REQUIRE_ESM', `require() of ES Module ${filename} not supported.`);
    Object.assign(module, { exports: require('internal/modules/esm').requireModule(filename) });
  },
  '.json'(/** @type {any} */ module, /** @type {string} */ filename) {
    try {
      Object.assign(module, { exports: JSON.parse(sourceOf(filename)) });
    } catch (/** @type {any} */ error) {
      error.message = `${filename}: ${error.message}`;
      throw error;
    }
  },
  '.node': (/** @type {any} */ _, /** @type {string} */ filename) =>
    require('internal/refuse').refuse(`the native add-on ${filename.slice(filename.lastIndexOf('/') + 1)}`),
};

/** @param {string} filename */
Module.prototype.load = function (filename) {
  this.filename = filename;
  require('internal/lazy').lazy(this, ['paths'], () => ({ paths: Module._nodeModulePaths(files.folderOf(filename)) }));
  const extension = filename.slice(filename.lastIndexOf('.'));
  (Module._extensions[extension] ?? Module._extensions['.js'])(this, filename);
  this.loaded = true;
};

/** @param {string} id */
Module.prototype.require = function (id) {
  if (typeof id !== 'string') require('internal/validators').validateString(id, 'id');
  if (id === '') require('internal/validators').wrongValue('id', id, 'must be a non-empty string');
  return Module._load(id, this, false);
};

/** @param {string} source @param {string} filename */
Module.prototype._compile = function (source, filename) {
  const run = compile(String(filename), String(filename), String(source), false);
  return run.call(this.exports, this.exports, requireFor(this), this, filename, files.folderOf(filename));
};

/** @param {any} module */
function requireFor(module) {
  const require = (/** @type {string} */ id) => module.require(id);
  /** @param {string} request @param {{paths?: string[]}} [options] */
  const resolve = (request, options) => Module._resolveFilename(request, module, false, options);
  /** @param {string} request */
  resolve.paths = (request) =>
    builtinName(request) ? null : resolver().isPath(request) ? [module.path] : module.paths;
  return Object.assign(require, { resolve, main: mainModule, extensions: Module._extensions, cache: Module._cache });
}

/** @param {string} path */
const runMain = (path) => void Module._load(path, null, true);

module.exports = { Module, requireFor, runMain };
