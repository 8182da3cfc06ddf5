// url. Its two parsers, the web's and the legacy one, each load on first use.
'use strict';

const { lazy } = require('internal/lazy');
const { validateString, wrongType } = require('internal/validators');

const web = () => require('internal/web/url');
const legacy = () => require('npm/url');
const codes = () => require('internal/errors').codes;
const isURL = (/** @type {any} */ value) => value?.[Symbol.toStringTag] === 'URL';

/** @param {any} location @returns {string} */
function fileURLToPath(location) {
  // What import.meta.url holds needs no parser.
  if (typeof location === 'string' && /^file:\/\/(\/[\w@+-][\w.@+-]*)+$/.test(location))
    return location.slice('file://'.length);
  if (typeof location !== 'string' && !isURL(location)) wrongType('path', ['string', 'URL'], location);
  const { protocol, hostname, pathname } = typeof location === 'string' ? new (web().URL)(location) : location;
  if (protocol !== 'file:') throw new (codes().ERR_INVALID_URL_SCHEME)('file');
  if (hostname !== '') throw new (codes().ERR_INVALID_FILE_URL_HOST)('linux');
  if (/%2f/i.test(pathname)) throw new (codes().ERR_INVALID_FILE_URL_PATH)('must not include encoded / characters');
  return decodeURIComponent(pathname);
}

/** @param {string} path */
function pathToFileURL(path) {
  validateString(path, 'path');
  const absolute = require('path')
    .resolve(path)
    .replace(/[^/]$/, path.endsWith('/') ? '$&/' : '$&');
  const escape = (/** @type {string} */ character) =>
    `%${character.charCodeAt(0).toString(16).toUpperCase().padStart(2, '0')}`;
  return new (web().URL)(`file://${absolute.replace(/[%\\\n\r\t ?#[\]^|~]/g, escape)}`);
}

/** @param {any} value @param {{auth?: boolean, fragment?: boolean, search?: boolean, unicode?: boolean}} [options] */
function format(value, { auth = true, fragment = true, search = true, unicode = false } = {}) {
  if (typeof value !== 'string' && (typeof value !== 'object' || value === null))
    wrongType('urlObject', ['Object', 'string'], value);
  if (!isURL(value)) return legacy().format(value);
  const copy = new (web().URL)(value.href);
  if (!auth) copy.username = copy.password = '';
  if (!fragment) copy.hash = '';
  if (!search) copy.search = '';
  return unicode ? copy.href.replace(copy.hostname, domainToUnicode) : copy.href;
}

/** @param {URL} url */
function urlToHttpOptions(url) {
  const { protocol, hostname, hash, search, pathname, href, port, username, password } = url;
  return {
    __proto__: null,
    ...url,
    ...{
      protocol,
      hostname: hostname.replace(/^\[(.*)\]$/, '$1'),
      hash,
      search,
      pathname,
      path: pathname + search,
      href,
    },
    ...(port !== '' && { port: Number(port) }),
    ...((username || password) && { auth: `${decodeURIComponent(username)}:${decodeURIComponent(password)}` }),
  };
}

/** @param {string} name @returns {string} */
function domainToASCII(name) {
  return web().URL.parse(`http://${name}`)?.hostname ?? '';
}

/** @param {string} name @returns {string} */
function domainToUnicode(name) {
  return require('internal/url/domain').toUnicode(domainToASCII(name));
}

module.exports = {
  /** @param {any} text @param {boolean[]} flags */
  parse(text, ...flags) {
    if (!(text instanceof legacy().Url)) validateString(text, 'url');
    return legacy().parse(text, ...flags);
  },
  resolve: (/** @type {string} */ from, /** @type {string} */ to) => legacy().resolve(from, to),
  resolveObject: (/** @type {string} */ from, /** @type {string} */ to) => legacy().resolveObject(from, to),
  domainToASCII,
  domainToUnicode,
  fileURLToPath,
  format,
  pathToFileURL,
  urlToHttpOptions,
};
lazy(module.exports, ['Url'], legacy);
lazy(module.exports, ['URL', 'URLSearchParams'], web);
require('internal/refuse').refuseRest(module.exports, 'url', ['URLPattern', 'fileURLToPathBuffer']);
