// POSIX paths: path-browserify, with Node's errors and what it lacks.
'use strict';

const base = require('npm/path-browserify');
const { validateObject, validateString } = require('internal/validators');
const { refuseRest } = require('internal/refuse');

/** @type {Record<string, any>} */
const path = { sep: '/', delimiter: ':' };

/** The names that errors give to each function's arguments. @type {Record<string, (index: number) => string>} */
const ARGUMENTS = {
  resolve: (index) => `paths[${index}]`,
  join: () => 'path',
  relative: (index) => ['from', 'to'][index],
};
for (const name in ARGUMENTS) {
  path[name] = (/** @type {string[]} */ ...parts) => {
    for (let i = 0; i < (name === 'relative' ? 2 : parts.length); i++) {
      if (typeof parts[i] !== 'string') validateString(parts[i], ARGUMENTS[name](i));
    }
    return base[name](...parts);
  };
}
for (const name of ['normalize', 'isAbsolute', 'dirname', 'extname', 'parse']) {
  path[name] = (/** @type {string} */ text) => {
    validateString(text, 'path');
    return base[name](text);
  };
}

/** @param {string} text @param {string} [suffix] */
path.basename = (text, suffix) => {
  if (suffix !== undefined) validateString(suffix, 'suffix');
  validateString(text, 'path');
  return base.basename(text, suffix);
};

/** @param {{ext?: string}} parts */
path.format = (parts) => {
  validateObject(parts, 'pathObject');
  return base.format(parts.ext && parts.ext[0] !== '.' ? { ...parts, ext: `.${parts.ext}` } : parts);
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
