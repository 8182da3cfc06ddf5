// What `dns` and `dns/promises` share. The only name that is known is localhost.
'use strict';

const tcp = require('binding/tcp');
const { isIP } = require('internal/net/ip');
const versions = require('internal/net/versions');
const { refuse, refuseRest } = require('internal/refuse');
const check = require('internal/validators');

/** @typedef {{address: string | null, family: number}} Found */

const FAMILIES = [0, 4, 6];
const ORDERS = ['verbatim', 'ipv4first', 'ipv6first'];

const QUERIES = ['', '4', '6', 'Any', 'Caa', 'Cname', 'Mx', 'Naptr', 'Ns', 'Ptr', 'Soa', 'Srv', 'Tlsa', 'Txt'];
const REFUSED = ['Resolver', 'getServers', 'lookupService', 'reverse', 'setServers'];
const ERROR_NAMES = `NODATA FORMERR SERVFAIL NOTFOUND NOTIMP REFUSED BADQUERY BADNAME BADFAMILY BADRESP CONNREFUSED
  TIMEOUT FILE NOMEM DESTRUCTION BADSTR BADFLAGS NONAME BADHINTS NOTINITIALIZED LOADIPHLPAPI ADDRGETNETWORKPARAMS
  CANCELLED`;

let defaultOrder = 'verbatim';

/** @param {unknown} hostname @param {any} options @returns {{family: number, all: boolean}} */
function readQuery(hostname, options) {
  if (hostname) check.validateString(hostname, 'hostname');
  else if (versions.rejectsEmptyName) check.wrongValue('hostname', hostname, 'must be a non-empty string');
  if (typeof options === 'number') {
    check.validateOneOf(options, 'family', FAMILIES);
    return { family: options, all: false };
  }
  if (options !== undefined && typeof options !== 'object') check.wrongType('options', ['integer', 'object'], options);
  const family = { IPv4: 4, IPv6: 6 }[String(options?.family)] ?? options?.family ?? 0;
  const all = options?.all ?? false;
  check.validateOneOf(family, 'options.family', FAMILIES);
  check.validateBoolean(all, 'options.all');
  return { family, all };
}

/** The answer, if that needs no trip to the pool. @param {string} hostname @param {number} family @returns {Found | null} */
function knownAnswer(hostname, family) {
  if (!hostname) return { address: null, family: family || 4 };
  return isIP(hostname) ? { address: hostname, family: isIP(hostname) } : null;
}

/** @param {string} hostname @param {number} family @param {(found: Found) => void} done */
function askPool(hostname, family, done) {
  if (hostname.toLowerCase() !== 'localhost') refuse(`a lookup of the name ${hostname}`);
  tcp.lookUp(() => done(family === 6 ? { address: '::1', family } : { address: '127.0.0.1', family: 4 }));
}

/** @param {Found} found */
const asList = (found) => (found.address === null ? [] : [found]);

/** Adds what both modules export besides `lookup`. @param {Record<string, any>} exported @param {string} name */
function addCommonExports(exported, name) {
  exported.getDefaultResultOrder = () => defaultOrder;
  exported.setDefaultResultOrder = (/** @type {string} */ order) => {
    check.validateOneOf(order, 'dnsOrder', ORDERS);
    defaultOrder = order;
  };
  for (const error of ERROR_NAMES.split(/\s+/)) exported[error] = `E${error}`;
  exported.EOF = 'EOF';
  refuseRest(exported, name, [...REFUSED, ...QUERIES.map((query) => `resolve${query}`)]);
}

module.exports = { addCommonExports, asList, askPool, knownAnswer, readQuery };
