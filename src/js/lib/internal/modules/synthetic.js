// Built-in, CommonJS and JSON modules, as an ES module imports them.
'use strict';

const { listExports, synthesize } = require('binding/modules');
const { loadBuiltin } = require('internal/modules/builtins');
const { readText } = require('internal/modules/files');
const { major } = require('internal/profile');

const commonjs = () => require('internal/modules/commonjs').Module;

/**
 * Some exports load a large module when they are read. An importer that never spells one does without it.
 * @param {string} url @param {string} [importerSource]
 */
function builtinExports(url, importerSource) {
  const exports = loadBuiltin(url);
  const takesAll = importerSource === undefined || /(\*\s*as|export\s*\*)\s/.test(importerSource);
  return Object.keys(exports).filter(
    (name) =>
      name !== 'default' &&
      (takesAll || !Object.getOwnPropertyDescriptor(exports, name)?.get || importerSource.includes(name)),
  );
}

/** The names that Node finds without running the file. @param {string} path @param {Set<string>} seen @returns {string[]} */
function commonjsExports(path, seen = new Set()) {
  if (seen.has(path) || /\.(json|node)$/.test(path)) return [];
  seen.add(path);
  const { exports = [], reexports = [] } = listExports(readText(path) ?? '') ?? {};
  for (const request of reexports) {
    try {
      exports.push(...commonjsExports(commonjs()._resolveFilename(request, { filename: path }), seen));
    } catch {
      // Running the file will say so, if that line is reached.
    }
  }
  return exports;
}

/** @param {string} name @param {string[]} names @param {() => any} load @param {string[]} wholeAs */
function moduleOf(name, names, load, wholeAs = ['default']) {
  const named = [...new Set(names)].filter((key) => !wholeAs.includes(key));
  const evaluate = () => {
    const exports = load();
    const own = (/** @type {string} */ key) => (Object.hasOwn(Object(exports), key) ? exports[key] : undefined);
    return [...wholeAs.map(() => exports), ...named.map(own)];
  };
  return synthesize(name, [[...wholeAs, ...named], evaluate]);
}

module.exports = {
  builtinExports,
  /** @param {string} name @param {string} url @param {string[]} names */
  builtinModule: (name, url, names) => moduleOf(name, names, () => loadBuiltin(url)),
  /** @param {string} url @param {string} path */
  commonjsModule: (url, path) =>
    moduleOf(
      url,
      commonjsExports(path),
      () => commonjs()._load(path),
      major < 24 ? undefined : ['default', 'module.exports'],
    ),
  /** @param {string} url @param {string} path */
  jsonModule: (url, path) => moduleOf(url, [], () => commonjs()._load(path)),
};
