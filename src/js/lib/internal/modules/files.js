// The loaders' view of the simulated file system. What lies outside the script's reach is not there.
'use strict';

const binding = require('binding/module_files');
const { mainPath, mainSource } = require('binding/process');

/** @param {string} path */
const folderOf = (path) => path.slice(0, path.lastIndexOf('/')) || '/';

/** @param {string} path */
const urlOf = (path) => `file://${encodeURI(path).replace(/[?#]/g, encodeURIComponent)}`;
/** @param {string} url */
const pathOf = (url) => decodeURIComponent(url.replace(/^file:(\/\/[^/]*)?|[?#].*/g, ''));

/** @param {string} path @returns {string | undefined} */
function readText(path) {
  const text = path === mainPath ? mainSource : binding.read(path);
  return text?.[0] === '\ufeff' ? text.slice(1) : text;
}

/** "Not found" would be a guess if a place where it could be is out of reach. @param {string[]} paths */
function refuseIfSealed(paths) {
  for (const path of paths) if (binding.kind(path) === binding.SEALED) binding.refuse(path);
}

module.exports = {
  folderOf,
  isFile: (/** @type {string} */ path) => binding.kind(path) === binding.FILE,
  isFolder: (/** @type {string} */ path) => binding.kind(path) === binding.FOLDER,
  pathOf,
  readText,
  realPath: binding.realPath,
  refuseIfSealed,
  /** @type {(folder: string, path: string) => string} */
  resolvePath: require('binding/path').resolve,
  /** @param {string} file a path or a URL */
  sourceOf: (file) => readText(file.startsWith('file:') ? pathOf(file) : file),
  urlOf,
  workingFolder: binding.workingFolder,
};
