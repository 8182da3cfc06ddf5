// package.json files, and what they say about the kind of a file.
'use strict';

const { compiles } = require('binding/modules');
const { folderOf, readText, urlOf } = require('internal/modules/files');
const { syncModules } = require('internal/profile');

/** @typedef {{folder: string, manifest: Record<string, any>}} Package */

/** @type {Map<string, Package | undefined>} */
const known = new Map();

/** The package whose package.json is in this very folder. @param {string} folder */
function packageIn(folder) {
  if (known.has(folder)) return known.get(folder);
  const path = `${folder === '/' ? '' : folder}/package.json`;
  const text = readText(path);
  let found;
  try {
    found = text === undefined ? undefined : { folder, manifest: JSON.parse(text) ?? {} };
  } catch {
    throw require('internal/modules/errors').loaderError(
      'ERR_INVALID_PACKAGE_CONFIG',
      `Invalid package config ${path}.`,
    );
  }
  known.set(folder, found);
  return found;
}

/** The package that a file belongs to. @param {string} path */
function packageOf(path) {
  for (let folder = folderOf(path); !folder.endsWith('/node_modules'); folder = folderOf(folder)) {
    const found = packageIn(folder);
    if (found || folder === '/') return found;
  }
  return undefined;
}

/** Where nothing declares it, later versions go by the syntax. @param {string} path @param {string} source */
function formatOf(path, source) {
  if (path.endsWith('.mjs') || path.endsWith('.mts')) return 'module';
  if (path.endsWith('.cjs') || path.endsWith('.cts')) return 'commonjs';
  const type = packageOf(path)?.manifest.type;
  if (type === 'module' || type === 'commonjs') return type;
  if (!syncModules || compiles(path, path, source, false)) return 'commonjs';
  return compiles(urlOf(path), path, source, true) ? 'module' : 'commonjs';
}

module.exports = { formatOf, packageIn, packageOf };
