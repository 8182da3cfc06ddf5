// The loader of ES modules. It finds and compiles a whole graph; the engine then links and runs it.
'use strict';

const engine = require('binding/modules');
const { promiseResult, promiseState } = require('binding/process');
const { folderOf, pathOf, readText, urlOf, workingFolder } = require('internal/modules/files');
const { formatOf } = require('internal/modules/packages');
const { major, moduleErrorJobs, syncModules } = require('internal/profile');

const REJECTED = 2;

/**
 * The promise jobs that import() spends in Node's loader, as measured: before a new module runs, more for each level
 * of its imports, before one that has run already, and after either.
 */
const JOBS = {
  18: { first: 19, perLevel: 0, again: 6, after: 4 },
  20: { first: 11, perLevel: 0, again: 1, after: 4 },
  22: { first: 7, perLevel: 8, again: 2, after: 4 },
}[/** @type {number} */ (major)] ?? { first: 4, perLevel: 2, again: 1, after: 4 };

/**
 * @typedef {object} Loaded
 * @property {string} name its URL, which is what the engine knows it by
 * @property {unknown} handle
 * @property {string} [source] of one that is an ES module itself
 * @property {Map<string, Loaded>} [imports] set once they are all found
 * @property {Promise<unknown>} [read] settles when a loader that uses the pool has its text
 * @property {Promise<unknown>} [loading] settles when import() may run it
 * @property {boolean} [isLoaded]
 */

/** @type {Map<string, Loaded>} */
const modules = new Map();

const synthetic = () => require('internal/modules/synthetic');
/** @param {string} code @param {string} message */
const failure = (code, message, Base = Error) => require('internal/modules/errors').loaderError(code, message, Base);
/** @param {string} specifier @param {string} from @returns {string} */
const resolve = (specifier, from, mustExist = true) =>
  require('internal/modules/resolve').resolveImport(specifier, from, mustExist);

/** @param {string} name @param {() => Omit<Loaded, 'name'>} make */
function remembered(name, make) {
  if (!modules.has(name)) modules.set(name, { name, ...make() });
  return /** @type {Loaded} */ (modules.get(name));
}

/** @param {string} url @param {string} path @param {string} source */
function compile(url, path, source) {
  const handle = engine.compile(url, path, source, true);
  const meta = engine.metaOf(handle);
  if (syncModules) {
    Object.assign(meta, {
      dirname: folderOf(path),
      filename: path,
      main: path === require('binding/process').mainPath,
    });
  }
  if (major >= 20) meta.resolve = (/** @type {string} */ specifier) => resolve(specifier, path, false);
  meta.url = url;
  return { handle, source };
}

/** @param {string} url @param {{type?: string}} [attributes] @param {Loaded} [importer] */
function moduleAt(url, attributes, importer) {
  if (url.startsWith('node:')) {
    const names = synthetic().builtinExports(url, importer?.source);
    const name = `${url}?${names}`;
    return remembered(name, () => ({ handle: synthetic().builtinModule(name, url, names) }));
  }
  const path = pathOf(url);
  if (path.endsWith('.json')) {
    if (attributes?.type === 'json') return remembered(url, () => ({ handle: synthetic().jsonModule(url, path) }));
    throw failure(
      'ERR_IMPORT_ATTRIBUTE_MISSING',
      `Module "${url}" needs an import attribute of "type: json"`,
      TypeError,
    );
  }
  return remembered(url, () => {
    const extension = /\.[^./]+$/.exec(path)?.[0] ?? '.js';
    if (!(syncModules ? /^\.[cm]?[jt]s$/ : /^\.[cm]?js$/).test(extension)) {
      throw failure('ERR_UNKNOWN_FILE_EXTENSION', `Unknown file extension "${extension}" for ${path}`, TypeError);
    }
    const source = readText(path) ?? '';
    return formatOf(path, source) === 'module'
      ? compile(url, path, source)
      : { handle: synthetic().commonjsModule(url, path) };
  });
}

/** @param {Loaded} module */
function findImports(module) {
  if (module.source === undefined) return new Map();
  return new Map(
    engine
      .requests(module.handle)
      .map((/** @type {[string, any]} */ [specifier, attributes]) => [
        specifier,
        moduleAt(resolve(specifier, pathOf(module.name)), attributes, module),
      ]),
  );
}

/** The module and all that it imports, however far down. @param {Loaded} root */
function graphOf(root) {
  const graph = new Set([root]);
  for (const module of graph) {
    module.imports ??= findImports(module);
    for (const imported of module.imports.values()) graph.add(imported);
  }
  return [...graph];
}

/** Before Node 22 each file is read on the pool, and its imports after it. @param {Loaded} module @param {Set<Loaded>} seen */
async function readOnPool(module, seen = new Set()) {
  if (module.source === undefined || module.isLoaded || seen.has(module)) return;
  seen.add(module);
  await (module.read ??= new Promise((done) => engine.afterRead(done)));
  module.imports ??= findImports(module);
  await Promise.all([...module.imports.values()].map((imported) => readOnPool(imported, seen)));
}

/** @param {Loaded} module @returns {Promise<void>} */
function evaluate(module) {
  for (const part of graphOf(module)) part.isLoaded = true;
  return engine.evaluate(module.handle);
}

/** How many levels of imports lie below it that have yet to be loaded. @param {Loaded} root */
function newLevels(root) {
  const levels = new Map(graphOf(root).map((module) => [module, module === root ? 0 : Infinity]));
  for (const [module, level] of levels) {
    for (const imported of module.imports?.values() ?? []) {
      if (!imported.isLoaded) levels.set(imported, Math.min(levels.get(imported) ?? 0, level + 1));
    }
  }
  return Math.max(...[...levels.values()].filter(Number.isFinite));
}

/** @param {Loaded} module */
async function load(module) {
  if (!syncModules && module.source !== undefined) await readOnPool(module);
  for (let jobs = JOBS.first + JOBS.perLevel * newLevels(module); jobs > 1; jobs--) await undefined;
}

/** @param {string | undefined} importer the engine's name for a file, or for text given to eval */
function pathOfImporter(importer) {
  if (importer?.startsWith('file:')) return pathOf(importer);
  return importer?.startsWith('/') ? importer : `${workingFolder()}/[eval]`;
}

/**
 * import(): the engine's promise job, with its arguments.
 * @param {Function} fulfil @param {Function} reject @param {string} importer @param {unknown} specifier
 * @param {any} attributes
 */
async function importDynamically(fulfil, reject, importer, specifier, attributes) {
  try {
    const module = moduleAt(resolve(String(specifier), pathOfImporter(importer)), attributes);
    if (module.isLoaded) for (let jobs = JOBS.again; jobs > 0; jobs--) await undefined;
    else await (module.loading ??= load(module));
    await evaluate(module);
    for (let jobs = JOBS.after; jobs > 0; jobs--) await undefined;
    fulfil(engine.namespaceOf(module.handle));
  } catch (error) {
    engine.forgetRejections(error);
    reject(error);
  }
}

/** require() of an ES module. @param {string} path */
function requireModule(path) {
  const module = moduleAt(urlOf(path));
  if (graphOf(module).some(({ handle }) => engine.awaits(handle))) {
    throw failure(
      'ERR_REQUIRE_ASYNC_MODULE',
      'require() cannot be used on an ESM graph with top-level await. Use import() instead.',
    );
  }
  if (graphOf(module).some(({ handle }) => engine.isRunning(handle))) {
    throw failure('ERR_REQUIRE_CYCLE_MODULE', `Cannot require() ES Module ${path} in a cycle.`);
  }
  const outcome = evaluate(module);
  if (promiseState(outcome) === REJECTED) {
    engine.forgetRejections(promiseResult(outcome));
    throw promiseResult(outcome);
  }
  const exports = engine.namespaceOf(module.handle);
  if ('module.exports' in exports) return exports['module.exports'];
  if (!('default' in exports) || '__esModule' in exports) return exports;
  // Compiled code tells a default export by this mark.
  const source = `export * from ${JSON.stringify(module.name)}; export { default } from ${JSON.stringify(module.name)};
    export const __esModule = true;`;
  const marked = remembered(`${module.name}?required`, () => compile(`${module.name}?required`, path, source));
  evaluate(marked);
  return engine.namespaceOf(marked.handle);
}

/** The top level runs inside a promise job. @param {string} path */
function runMain(path) {
  const lifecycle = require('internal/process/lifecycle');
  lifecycle.setMainPending(true);
  engine.watchAwaits();
  const fail = async (/** @type {unknown} */ error) => {
    lifecycle.setMainPending(false);
    engine.forgetRejections(error);
    for (let jobs = 1; jobs < moduleErrorJobs; jobs++) await undefined;
    lifecycle.uncaughtRejection(error);
  };
  require('binding/timers').queueMicrotask(function topLevel() {
    try {
      const url = urlOf(path);
      const main = remembered(url, () => compile(url, path, readText(path) ?? ''));
      evaluate(main).then(() => lifecycle.setMainPending(false), fail);
    } catch (error) {
      fail(error);
    }
  });
}

module.exports = {
  importDynamically,
  /** @param {string} importer @param {string} specifier */
  nameOfImport: (importer, specifier) => modules.get(importer)?.imports?.get(specifier)?.name,
  requireModule,
  runMain,
};
