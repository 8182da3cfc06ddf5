// http.Agent: a pool of sockets for each destination. Packages read and edit its three tables, and subclass it.
'use strict';

const EventEmitter = require('events');
const net = require('net');
const { codes } = require('internal/errors');
const { subclass } = require('internal/net/classic');
const versions = require('internal/http/versions');

/** @typedef {Record<string, any[]>} Table lists by destination; an empty list is deleted */

/** The options of a request that waits for a socket. */
const kOptions = Symbol('options');

/** @param {Table} table @param {string} name @param {any} entry */
const add = (table, name, entry) => (table[name] ??= []).push(entry);

/** @param {Table} table @param {string} name @param {any} entry */
function remove(table, name, entry) {
  const index = table[name]?.indexOf(entry) ?? -1;
  if (index >= 0) table[name].splice(index, 1);
  if (index >= 0 && !table[name].length) delete table[name];
}

/** @this {any} @param {any} [options] @returns {any} */
function Agent(options) {
  if (!(this instanceof Agent)) return Reflect.construct(Agent, [options]);
  const agent = /** @type {any} */ (this);
  EventEmitter.call(agent);
  // `path` would make net.connect() look for a pipe.
  const own = (agent.options = Object.assign(Object.create(null), options, {
    noDelay: options?.noDelay ?? true,
    path: null,
  }));
  agent.defaultPort = own.defaultPort || 80;
  agent.protocol = own.protocol || 'http:';
  for (const table of ['requests', 'sockets', 'freeSockets']) agent[table] = Object.create(null);
  agent.keepAliveMsecs = own.keepAliveMsecs || 1000;
  agent.keepAlive = own.keepAlive || false;
  agent.maxSockets = own.maxSockets || Agent.defaultMaxSockets;
  agent.maxFreeSockets = own.maxFreeSockets || 256;
  agent.scheduling = own.scheduling || 'lifo';
  agent.maxTotalSockets = own.maxTotalSockets ?? Infinity;
  agent.totalSocketCount = 0;
  if (versions.keepAliveGraceMs) agent.agentKeepAliveTimeoutBuffer = own.agentKeepAliveTimeoutBuffer ?? 1000;
  if (agent.scheduling !== 'lifo' && agent.scheduling !== 'fifo') {
    throw new codes.ERR_INVALID_ARG_VALUE('scheduling', agent.scheduling, "must be one of: 'fifo', 'lifo'");
  }
  agent.on('free', (/** @type {any} */ socket, /** @type {any} */ target) => {
    if (!socket.writable || !(passOn(agent, socket, target) || keepIdle(agent, socket, target))) socket.destroy();
  });
}

Agent.defaultMaxSockets = Infinity;

/** @param {any} agent @param {any} req @param {any} socket */
function assign(agent, req, socket) {
  req.onSocket(socket);
  if (req.timeout !== undefined && req.timeout !== (agent.options.timeout || 0)) socket.setTimeout(req.timeout);
}

/** Gives a freed socket to the request that has waited longest, if any. @param {any} agent @param {any} socket @param {any} target */
function passOn(agent, socket, target) {
  const name = agent.getName(target);
  const req = agent.requests[name]?.[0];
  if (!req) return false;
  remove(agent.requests, name, req);
  assign(agent, req, socket);
  return true;
}

/** Keeps a freed socket for later, if it may. @param {any} agent @param {any} socket @param {any} target */
function keepIdle(agent, socket, target) {
  if (!agent.keepAlive || !socket._httpMessage?.shouldKeepAlive) return false;
  const name = agent.getName(target);
  const idle = agent.freeSockets[name]?.length ?? 0;
  const busy = agent.sockets[name]?.length ?? 0;
  const hasRoom =
    idle < agent.maxFreeSockets && idle + busy <= agent.maxSockets && agent.totalSocketCount <= agent.maxTotalSockets;
  if (!hasRoom || !agent.keepSocketAlive(socket)) return false;
  socket._httpMessage = null;
  agent.removeSocket(socket, target);
  add(agent.freeSockets, name, socket.once('error', dropIdleSocket));
  return true;
}

/** @this {any} */
function dropIdleSocket() {
  this.destroy();
  this.emit('agentRemove');
}

/** @param {any} agent @param {string} name */
function takeIdle(agent, name) {
  while (agent.freeSockets[name]?.length) {
    const socket = agent.freeSockets[name].at(agent.scheduling === 'fifo' ? 0 : -1);
    remove(agent.freeSockets, name, socket);
    if (!socket.destroyed) return socket;
  }
  return undefined;
}

/** Follows a new socket until it closes or leaves HTTP. @param {any} agent @param {any} socket @param {any} target */
function adopt(agent, socket, target) {
  const leave = () => {
    agent.totalSocketCount--;
    agent.removeSocket(socket, target);
  };
  const listeners = Object.entries({
    free: () => agent.emit('free', socket, target),
    close: leave,
    timeout() {
      if (Object.values(agent.freeSockets).some((sockets) => sockets.includes(socket))) socket.destroy();
    },
    agentRemove() {
      leave();
      for (const [event, listener] of listeners) socket.removeListener(event, listener);
    },
  });
  add(agent.sockets, agent.getName(target), socket);
  agent.totalSocketCount++;
  for (const [event, listener] of listeners) socket.on(event, listener);
}

/** @param {any} agent @param {any} options */
function withAgentOptions(agent, options) {
  const target = { ...options, ...agent.options };
  if (target.socketPath) target.path = target.socketPath;
  return target;
}

/** The request that may have a new socket, now that one to `name` is gone. @param {any} agent @param {string} name */
function nextInLine(agent, name) {
  if (agent.requests[name]?.length) return agent.requests[name][0];
  // Another destination may be waiting only because of maxTotalSockets.
  const [other] = Object.keys(agent.requests);
  return other === undefined || agent.sockets[other]?.length ? undefined : agent.requests[other][0];
}

subclass(Agent, EventEmitter, {
  /** @param {any[]} args */
  createConnection(...args) {
    return Reflect.apply(net.createConnection, net, args);
  },

  /** @param {any} options */
  getName({ host, port, localAddress, family, socketPath } = {}) {
    const parts = [host || 'localhost', port || '', localAddress || ''];
    if (family === 4 || family === 6) parts.push(family);
    if (socketPath) parts.push(socketPath);
    return parts.join(':');
  },

  /** @param {any} req @param {any} options @param {number} [port] @param {string} [localAddress] */
  addRequest(req, options, port, localAddress) {
    const target = withAgentOptions(
      this,
      typeof options === 'string' ? { host: options, port, localAddress } : options,
    );
    const name = this.getName(target);
    const busy = (this.sockets[name] ??= []);
    const idle = takeIdle(this, name);
    if (idle) {
      this.reuseSocket(idle, req);
      assign(this, req, idle);
      busy.push(idle);
    } else if (busy.length < this.maxSockets && this.totalSocketCount < this.maxTotalSockets) {
      this.createSocket(req, target, (/** @type {any} */ error, /** @type {any} */ socket) => {
        if (error) req.onSocket(socket, error);
        else assign(this, req, socket);
      });
    } else {
      req[kOptions] = target;
      add(this.requests, name, req);
    }
  },

  /** @param {any} req @param {any} options @param {(error: any, socket?: any) => void} callback */
  createSocket(req, options, callback) {
    const target = withAgentOptions(this, options);
    target.encoding = null;
    if (versions.keepAliveGraceMs && req.timeout) target.timeout = req.timeout;
    if (this.keepAlive) Object.assign(target, { keepAlive: true, keepAliveInitialDelay: this.keepAliveMsecs });
    let answered = false;
    const answer = (/** @type {any} */ error, /** @type {any} */ socket) => {
      if (answered) return;
      answered = true;
      if (error) return callback(error);
      adopt(this, socket, target);
      callback(null, socket);
    };
    const socket = this.createConnection(target, answer);
    if (socket) answer(null, socket);
  },

  /** @param {any} socket @param {any} options */
  removeSocket(socket, options) {
    const name = this.getName(options);
    remove(this.sockets, name, socket);
    if (!socket.writable) remove(this.freeSockets, name, socket);
    const req = nextInLine(this, name);
    if (!req) return;
    this.createSocket(req, req[kOptions] ?? options, (/** @type {any} */ error, /** @type {any} */ fresh) => {
      if (error) req.onSocket(fresh, error);
      else fresh.emit('free');
    });
  },

  /** False if the server will close the connection too soon for it to be worth keeping. @param {any} socket */
  keepSocketAlive(socket) {
    socket.setKeepAlive(true, this.keepAliveMsecs);
    socket.unref();
    let timeout = this.options.timeout || 0;
    const announced = /^timeout=(\d+)/.exec(socket._httpMessage?.res?.headers['keep-alive'] ?? '');
    const safeFor = announced
      ? Math.max(0, Number(announced[1]) * 1000 - (this.agentKeepAliveTimeoutBuffer ?? 1000))
      : Infinity;
    if (versions.heedsKeepAliveHint && safeFor === 0) return false;
    timeout = Math.min(timeout, safeFor);
    if (socket.timeout !== timeout) socket.setTimeout(timeout);
    return true;
  },

  /** @param {any} socket @param {any} req */
  reuseSocket(socket, req) {
    req.reusedSocket = true;
    socket.removeListener('error', dropIdleSocket).ref();
  },

  destroy() {
    for (const socket of [...Object.values(this.freeSockets), ...Object.values(this.sockets)].flat()) socket.destroy();
  },
});

/** The options of a global agent. */
const GLOBAL_OPTIONS = versions.keepsAliveByDefault ? { keepAlive: true, scheduling: 'lifo', timeout: 5000 } : {};
/** Behind http.globalAgent, which a program may replace. */
const defaults = { agent: Reflect.construct(Agent, [GLOBAL_OPTIONS]) };

module.exports = { Agent, defaults, GLOBAL_OPTIONS };
