// From what `require` or `import` names to a file, by Node's rules.
'use strict';

const { builtinName } = require('internal/modules/builtins');
const files = require('internal/modules/files');
const { packageIn, packageOf } = require('internal/modules/packages');
const { syncModules } = require('internal/profile');

const { folderOf, isFile, isFolder, pathOf, realPath, refuseIfSealed, resolvePath, urlOf } = files;

/** @typedef {{folder: string, manifest: Record<string, any>}} Package */

/** @param {string} code @param {string} message */
const failure = (code, message) => require('internal/modules/errors').loaderError(code, message);

/** @param {string} specifier */
const isPath = (specifier) => specifier.startsWith('./') || /^(\/|\.$|\.\.(\/|$))/.test(specifier);

/** The folders in which a file of `folder` looks for packages. @param {string} folder */
function packageFolders(folder) {
  const folders = [];
  for (; folder !== '/'; folder = folderOf(folder)) {
    if (!folder.endsWith('/node_modules')) folders.push(`${folder}/node_modules`);
  }
  return [...folders, '/node_modules'];
}

/** "@a/b/c" is "@a/b" and "./c". @param {string} specifier */
function splitPackage(specifier) {
  const name = specifier.split('/', specifier.startsWith('@') ? 2 : 1).join('/');
  return [name, `.${specifier.slice(name.length)}`];
}

/** @param {Package} owner @param {'exports' | 'imports'} field @param {string} entry @param {string} condition */
function mapped({ folder, manifest }, field, entry, condition) {
  const conditions = ['node', condition, ...(syncModules ? ['module-sync'] : [])];
  let target;
  try {
    [target] = require('npm/resolve.exports')[field]({ ...manifest, name: '\0' }, entry, { conditions, unsafe: true });
  } catch {
    const file = `${folder}/package.json`;
    if (field === 'imports') {
      throw failure(
        'ERR_PACKAGE_IMPORT_NOT_DEFINED',
        `Package import specifier "${entry}" is not defined in package ${file}`,
      );
    }
    const fault =
      entry === '.' ? 'No "exports" main defined' : `Package subpath '${entry}' is not defined by "exports"`;
    throw failure('ERR_PACKAGE_PATH_NOT_EXPORTED', `${fault} in ${file}`);
  }
  return target.startsWith('./') ? resolvePath(folder, target) : target;
}

/** @param {Package | undefined} owner @returns {owner is Package} */
const hasExports = (owner) => owner?.manifest.exports !== undefined && owner.manifest.exports !== null;

/** What a package's own maps say: "#name", or its own name. @param {string} specifier @param {string} from @param {string} condition */
function withinPackage(specifier, from, condition) {
  const owner = packageOf(from);
  if (specifier.startsWith('#') && owner?.manifest.imports) return mapped(owner, 'imports', specifier, condition);
  const [name, entry] = splitPackage(specifier);
  return hasExports(owner) && owner.manifest.name === name ? mapped(owner, 'exports', entry, condition) : specifier;
}

/** @param {string} path @param {string[]} extensions */
function withExtension(path, extensions) {
  for (let i = 0; i < extensions.length; i++) if (isFile(path + extensions[i])) return path + extensions[i];
  return undefined;
}

/** @param {string} folder @param {string[]} extensions */
function mainOf(folder, extensions) {
  const main = packageIn(folder)?.manifest.main;
  const path = typeof main === 'string' && main && resolvePath(folder, main);
  const declared = path && (withExtension(path, ['', ...extensions]) ?? withExtension(`${path}/index`, extensions));
  return declared || withExtension(`${folder}/index`, extensions);
}

/** @param {string} folder @param {string} request @param {string[]} extensions */
function fileOrFolder(folder, request, extensions) {
  const path = resolvePath(folder, request);
  const file = /(^|\/)\.{0,2}$/.test(request) ? undefined : withExtension(path, ['', ...extensions]);
  return file ?? (isFolder(path) ? mainOf(path, extensions) : undefined);
}

/** @param {string} request @param {string[]} folders @param {string[]} extensions */
function requiredPackage(request, folders, extensions) {
  const [name, entry] = splitPackage(request);
  for (const folder of folders.filter(isFolder)) {
    const owner = packageIn(`${folder}/${name}`);
    if (hasExports(owner)) return withExtension(mapped(owner, 'exports', entry, 'require'), ['']);
    const found = fileOrFolder(folder, request, extensions);
    if (found) return found;
  }
  return undefined;
}

/**
 * The real path, or a built-in's name; undefined if there is none.
 * @param {string} request @param {string} from a file @param {() => string[]} folders of packages
 * @param {string[]} extensions
 */
function resolveRequire(request, from, folders, extensions) {
  const target = isPath(request) ? request : withinPackage(request, from, 'require');
  if (builtinName(target)) return target;
  const path = isPath(target)
    ? fileOrFolder(folderOf(from), target, extensions)
    : requiredPackage(target, folders(), extensions);
  if (path) return realPath(path);
  const places = (isPath(target) ? [folderOf(from)] : folders()).map((folder) => resolvePath(folder, target));
  refuseIfSealed(places.flatMap((place) => ['', ...extensions].map((extension) => place + extension)));
  return undefined;
}

/** @param {string} specifier @param {string} from */
function importedPackage(specifier, from) {
  const [name, entry] = splitPackage(specifier);
  const places = packageFolders(folderOf(from)).map((parent) => `${parent}/${name}`);
  const folder = places.find(isFolder);
  if (!folder) refuseIfSealed(places);
  const owner = folder ? packageIn(folder) : undefined;
  if (hasExports(owner)) return mapped(owner, 'exports', entry, 'import');
  const path = folder && (entry === '.' ? mainOf(folder, ['.js', '.json']) : resolvePath(folder, entry));
  if (!path) throw failure('ERR_MODULE_NOT_FOUND', `Cannot find package '${name}' imported from ${from}`);
  return path;
}

/** A `file:` or `node:` URL. @param {string} specifier @param {string} from a file */
function resolveImport(specifier, from, mustExist = true) {
  const isLocation = isPath(specifier) || specifier.startsWith('file:');
  if (builtinName(specifier)) return `node:${builtinName(specifier)}`;
  if (specifier.startsWith('node:'))
    throw failure('ERR_UNKNOWN_BUILTIN_MODULE', `No such built-in module: ${specifier}`);
  if (!isLocation && /^[a-z][a-z\d+.-]*:/i.test(specifier)) {
    require('internal/refuse').refuse(`import of a ${specifier.split(':')[0]}: URL`);
  }
  const target = isLocation ? resolvePath(folderOf(from), pathOf(specifier)) : withinPackage(specifier, from, 'import');
  if (builtinName(target)) return `node:${builtinName(target)}`;
  const path = target.startsWith('/') ? target : importedPackage(target, from);
  const query = isLocation ? specifier.replace(/^[^?#]*/, '') : '';
  if (isFile(path)) return urlOf(realPath(path)) + query;
  if (!mustExist) return urlOf(path) + query;
  refuseIfSealed([path]);
  if (!isFolder(path)) throw failure('ERR_MODULE_NOT_FOUND', `Cannot find module '${path}' imported from ${from}`);
  throw failure(
    'ERR_UNSUPPORTED_DIR_IMPORT',
    `Directory import '${path}' is not supported resolving ES modules imported from ${from}`,
  );
}

module.exports = { isPath, packageFolders, resolveImport, resolveRequire };
