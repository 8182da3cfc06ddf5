// POSIX paths. The busy functions are native.
'use strict';

const { basename, dirname, extname, isAbsolute, join, normalize, relative, resolve } = require('binding/path');
const { validateObject, validateString } = require('internal/validators');
const { refuseRest } = require('internal/refuse');

/** @type {Record<string, any>} */
const path = { sep: '/', delimiter: ':', resolve, join, relative, normalize, isAbsolute, dirname, extname, basename };

/** @param {string} text */
path.parse = (text) => {
  validateString(text, 'path');
  return require('npm/path-browserify').parse(text);
};

/** @param {{ext?: string}} parts */
path.format = (parts) => {
  validateObject(parts, 'pathObject');
  const dotted = parts.ext && parts.ext[0] !== '.' ? { ...parts, ext: `.${parts.ext}` } : parts;
  return require('npm/path-browserify').format(dotted);
};

path.toNamespacedPath = path._makeLong = (/** @type {string} */ text) => text;
path.win32 = { sep: '\\', delimiter: ';', posix: path };
refuseRest(path, 'path', ['matchesGlob']);
refuseRest(
  path.win32,
  'path.win32',
  Object.keys(path).filter((name) => typeof path[name] === 'function'),
);
path.win32.win32 = path.win32;
path.posix = path;

module.exports = path;
