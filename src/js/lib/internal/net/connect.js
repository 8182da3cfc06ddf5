// From socket.connect() to its 'connect' event.
'use strict';

const { codedError, socketError } = require('internal/errors');
const { checkedPort, refuseOptions } = require('internal/net/arguments');
const { isIP } = require('internal/net/ip');
const versions = require('internal/net/versions');
const { refuse } = require('internal/refuse');
const { validateBoolean, validateFunction, validateString, wrongType } = require('internal/validators');

/** @typedef {{address: string, family: number}} Found */

const defaults = { autoSelectFamily: versions.selectsFamily, attemptTimeout: 250 };

/** @param {any} socket */
function opened(socket) {
  socket._unrefTimer();
  if (socket._noDelay) socket._handle.setNoDelay(true);
  socket.emit('connect');
  socket.emit('ready');
  if (!socket.isPaused()) socket.read(0);
}

/** @param {any} socket @param {Found} target @param {number} port */
function dial(socket, { address, family }, port) {
  if (versions.reportsAttempts) socket.emit('connectionAttempt', address, port, family);
  const handle = socket._handle;
  handle?.connect(address, port, (/** @type {number} */ errno) => {
    if (socket.destroyed || socket._handle !== handle) return;
    socket.connecting = false;
    socket._sockname = null;
    if (!errno) return opened(socket);
    const error = socketError(errno, 'connect', address, port);
    if (versions.reportsAttempts) socket.emit('connectionAttemptFailed', address, port, family, error);
    socket.destroy(error);
  });
}

/** Why a lookup's answer cannot be used, if it cannot. @param {Found} found @param {any} options */
function faultOf({ address, family }, { host, port }) {
  if (typeof address !== 'string' || !isIP(address)) {
    return codedError(TypeError, 'ERR_INVALID_IP_ADDRESS', `Invalid IP address: ${address}`);
  }
  if (family === 4 || family === 6) return null;
  return codedError(RangeError, 'ERR_INVALID_ADDRESS_FAMILY', `Invalid address family: ${family} ${host}:${port}`);
}

/** @param {any} socket @param {string} host @param {number} port @param {any} options */
function dialByName(socket, host, port, options) {
  const dns = require('dns');
  if (options.lookup !== undefined && options.lookup !== null) validateFunction(options.lookup, 'options.lookup');
  const family = { IPv4: 4, IPv6: 6 }[String(options.family)] ?? options.family;
  const anyFamily = family !== 4 && family !== 6;
  const all = anyFamily && (options.autoSelectFamily ?? defaults.autoSelectFamily);
  const query = { family, hints: options.hints || (anyFamily ? dns.ADDRCONFIG : 0), ...(all && { all }) };
  socket._host = host;

  /** @param {Error | null} error @param {any} answer @param {number} answerFamily */
  function answered(error, answer, answerFamily) {
    if (all && !socket.connecting) return;
    /** @type {Found[]} */
    const found = all && !error ? Array.from(answer) : [{ address: answer, family: answerFamily }];
    for (const each of found) socket.emit('lookup', error, each.address, each.family, host);
    if (!socket.connecting) return;
    const usable = error ? [] : found.filter((each) => !faultOf(each, options));
    if (usable.length === 0) return process.nextTick(() => socket.destroy(error ?? faultOf(found[0], options)));
    if (usable.some((each) => each.address !== usable[0].address)) refuse(`trying several addresses of ${host} in turn`);
    socket._unrefTimer();
    dial(socket, usable[0], port);
  }
  (options.lookup || dns.lookup)(host, query, answered);
}

/** @param {any} socket @param {any} options */
function startConnecting(socket, options) {
  if (options.path) refuse(`a connection to the socket file ${options.path}`);
  if (options.localPort) refuseOptions(options, 'net.connect', ['localPort']);
  if (options.localAddress && options.localAddress !== '127.0.0.1') {
    refuseOptions(options, 'net.connect', ['localAddress']);
  }
  const host = options.host || 'localhost';
  validateString(host, 'options.host');
  const { port: given = 0 } = options;
  if (typeof given !== 'number' && typeof given !== 'string') wrongType('options.port', ['number', 'string'], given);
  const port = checkedPort(given, 'Port');
  validateBoolean(options.autoSelectFamily ?? false, 'options.autoSelectFamily');
  const family = isIP(host);
  if (!family) return dialByName(socket, host, port, options);
  process.nextTick(function connect() {
    if (socket.connecting) dial(socket, { address: host, family }, port);
  });
}

module.exports = { defaults, startConnecting };
