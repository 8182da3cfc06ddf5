// One connection to an HTTP server: requests come in, and their responses leave in the same order.
'use strict';

const { Socket } = require('net');
const context = require('binding/context');
const { wallTime, endCallback } = require('binding/http');
const errors = require('internal/http/errors');
const { setUniqueHeaders } = require('internal/http/head');
const { receiveHead, receiveBody, receiveEnd, abortMessage } = require('internal/http/incoming');
const { emitDrain } = require('internal/http/outgoing');
const { MessageParser, Body } = require('internal/http/parser');
const { closeResponse } = require('internal/http/response');
const STATUS_CODES = require('internal/http/statuses');
const versions = require('internal/http/versions');

/** How a bad request is answered, if not with 400. @type {Record<string, number>} */
const ERROR_STATUSES = { HPE_HEADER_OVERFLOW: 431, ERR_HTTP_REQUEST_TIMEOUT: 408 };
const ignore = () => {};

class Connection {
  /**
   * @param {any} server
   * @param {any} socket
   * @param {import('./server').Internals} internals
   */
  constructor(server, socket, internals) {
    this.server = server;
    this.socket = socket;
    this.internals = internals;
    this.context = context.current();
    /** @type {any} the request being read, or else the last one */
    this.request = null;
    /** @type {any[]} responses that have not finished; the first has the socket */
    this.responses = [];
    this.heldBytes = 0;
    this.requestCount = 0;
    this.waitsIdle = false;
    this.hasHead = false;
    /** @type {number | null} when the request being read began; null between requests */
    this.busySince = wallTime();
    this.readsDirectly = false;
    this.parser = new MessageParser('REQUEST', this, server);
    this.listeners = {
      timeout: () => this.onTimeout(),
      data: (/** @type {Buffer} */ bytes) => this.onData(bytes),
      error: (/** @type {Error} */ error) => this.fail(error),
      end: () => this.onEnd(),
      close: () => this.onClose(),
      drain: () => this.onDrain(),
      resume: () => (socket._paused ? socket.pause() : this.setReading(true)),
      pause: () => this.setReading(false),
    };
  }

  open() {
    const { server, socket } = this;
    this.internals.connections.add(this);
    Object.assign(socket, { server, parser: this.parser, _paused: false, setEncoding: refuseEncoding });
    if (server.timeout) socket.setTimeout?.(server.timeout);
    for (const [event, listener] of Object.entries(this.listeners)) socket.on(event, listener);
    if (socket._handle && socket instanceof Socket) this.takeOverReads();
  }

  // Node's parser takes the bytes before the socket's stream sees them, unless the program listens there too.
  // So nothing waits in the socket's buffer, and each piece of a body is a callback of its own.
  takeOverReads() {
    const { socket } = this;
    const { push } = socket;
    this.readsDirectly = true;
    socket.push = (/** @type {Buffer | null} */ bytes) => {
      if (socket.listenerCount('data') > 1 || socket.listenerCount('readable')) this.giveBackReads();
      if (bytes === null || !this.readsDirectly) return push.call(socket, bytes);
      this.onData(bytes);
      return true;
    };
  }

  giveBackReads() {
    if (this.readsDirectly) delete this.socket.push;
    this.readsDirectly = false;
  }

  /** @param {boolean} reading */
  setReading(reading) {
    const handle = this.socket._handle;
    if (!this.readsDirectly || !handle || handle.reading === reading) return;
    handle.reading = reading;
    if (reading) handle.readStart();
    else handle.readStop();
  }

  /** @param {Buffer} bytes */
  onData(bytes) {
    context.enter(this.context);
    const used = this.parser.parse(bytes);
    if (typeof used !== 'number') this.fail(used);
    else if (this.request?.upgrade) this.handOver(bytes.subarray(used));
  }

  onBegin() {
    this.busySince = wallTime();
    this.hasHead = false;
  }

  /** @param {import('./parser').Head} head */
  onHead(head) {
    const { server, socket, internals } = this;
    const req = receiveHead(new internals.IncomingMessage(socket), head, server);
    this.request = req;
    this.hasHead = true;
    if (this.waitsIdle) socket.setTimeout(server.timeout || 0);
    this.waitsIdle = false;
    req.upgrade &&= req.method === 'CONNECT' || Boolean(internals.shouldUpgrade.call(server, req));
    if (req.upgrade) return Body.OTHER_PROTOCOL;

    // A client that sends requests faster than it reads the answers is made to wait.
    if (!socket._paused && (socket.writableNeedDrain || this.heldBytes >= socket.writableHighWaterMark)) {
      socket._paused = true;
      socket.pause();
    }
    this.dispatch(req, this.openResponse(req, head.shouldKeepAlive));
    return Body.EXPECTED;
  }

  /** @param {Buffer} bytes */
  onBody(bytes) {
    receiveBody(this.request, this.socket, bytes);
    if (this.readsDirectly) endCallback();
  }

  /** @param {string[]} trailers */
  onComplete(trailers) {
    this.busySince = null;
    receiveEnd(this.request, this.socket, trailers);
  }

  /** @param {any} req @param {boolean} keepAlive */
  openResponse(req, keepAlive) {
    const { server, socket, internals } = this;
    const res = new internals.ServerResponse(req, {
      highWaterMark: socket.writableHighWaterMark,
      rejectNonStandardBodyWrites: server.rejectNonStandardBodyWrites,
    });
    res.shouldKeepAlive = keepAlive;
    res._keepAliveTimeout = server.keepAliveTimeout;
    res._maxRequestsPerSocket = server.maxRequestsPerSocket;
    res._onPendingData = (/** @type {number} */ change) => {
      this.heldBytes += change;
      this.onDrain();
    };
    setUniqueHeaders(res, internals.uniqueHeaders);
    if (this.responses.push(res) === 1) res.assignSocket(socket);
    return res.on('finish', () => this.onResponseFinish(req, res));
  }

  /** @param {any} req @param {any} res */
  dispatch(req, res) {
    const { server } = this;
    if (req.httpVersion !== '1.1') return server.emit('request', req, res);
    const { host, expect } = req.headers;
    if (server.requireHostHeader && host === undefined) return res.writeHead(400, ['Connection', 'close']).end();
    if (server.maxRequestsPerSocket > 0) {
      res.maxRequestsOnConnectionReached = ++this.requestCount >= server.maxRequestsPerSocket;
      if (this.requestCount > server.maxRequestsPerSocket) {
        server.emit('dropRequest', req, this.socket);
        return res.writeHead(503).end();
      }
    }
    if (expect !== undefined) {
      if (!/\b100-continue\b/i.test(expect))
        return server.emit('checkExpectation', req, res) || res.writeHead(417).end();
      res._expect_continue = true;
      if (server.emit('checkContinue', req, res)) return true;
      res.writeContinue();
    }
    return server.emit('request', req, res);
  }

  /** @param {any} req @param {any} res */
  onResponseFinish(req, res) {
    const { server, socket, responses } = this;
    responses.shift();
    if (!req._consuming) req._dump();
    res.detachSocket(socket);
    process.nextTick(closeResponse, res);
    if (res._last) {
      if (socket.destroySoon) socket.destroySoon();
      else socket.end();
    } else if (responses.length) {
      responses[0].assignSocket(socket);
    } else if (server.keepAliveTimeout && socket.setTimeout) {
      socket.setTimeout(server.keepAliveTimeout + (server.keepAliveTimeoutBuffer ?? versions.keepAliveGraceMs));
      this.waitsIdle = true;
    }
  }

  onDrain() {
    const { socket } = this;
    if (socket._paused && this.heldBytes <= socket.writableHighWaterMark) {
      socket._paused = false;
      socket.resume();
    }
    if (socket._httpMessage) emitDrain(socket._httpMessage);
  }

  onTimeout() {
    const { socket, request } = this;
    const told = [request?.complete === false && request, socket._httpMessage, this.server];
    if (!told.filter((emitter) => emitter && emitter.emit('timeout', socket)).length) socket.destroy();
  }

  onEnd() {
    const error = this.parser.endOfInput();
    if (error) this.fail(error);
    else if (this.server.httpAllowHalfOpen && this.responses.length)
      this.responses[this.responses.length - 1]._last = true;
    else this.socket.end();
  }

  onClose() {
    for (const res of this.responses) abortMessage(res.req);
    if (versions.closesQueuedResponses) for (const res of this.responses.slice(1)) res.destroy();
    this.forget();
  }

  forget() {
    this.internals.connections.delete(this);
    this.socket.parser = null;
  }

  /** @param {any} error */
  fail(error) {
    const { socket } = this;
    socket.removeListener('error', this.listeners.error);
    if (!socket.listeners('error').includes(ignore)) socket.on('error', ignore);
    if (this.server.emit('clientError', error, socket)) return;
    if (socket.writable && !socket._httpMessage?._headerSent) {
      const status = ERROR_STATUSES[error.code] ?? 400;
      socket.write(`HTTP/1.1 ${status} ${STATUS_CODES[status]}\r\nConnection: close\r\n\r\n`);
    }
    socket.destroy(error);
  }

  /** Gives the socket to an 'upgrade' or 'connect' listener. @param {Buffer} rest */
  handOver(rest) {
    const { server, socket, request } = this;
    for (const [event, listener] of Object.entries(this.listeners)) socket.removeListener(event, listener);
    this.giveBackReads();
    this.forget();
    socket.readableFlowing = null;
    if (!server.emit(request.method === 'CONNECT' ? 'connect' : 'upgrade', request, socket, rest)) socket.destroy();
  }

  isIdle() {
    const silent = versions.silentConnectionIsIdle && !this.request && !this.parser.inMessage;
    return (silent || this.busySince === null) && this.socket._httpMessage?.finished !== false;
  }

  /** Ends a request that takes too long to arrive. @param {number} now */
  enforceDeadlines(now) {
    if (this.busySince === null) return;
    const { headersTimeout, requestTimeout } = this.server;
    const age = now - this.busySince;
    if ((requestTimeout && age > requestTimeout) || (headersTimeout && !this.hasHead && age > headersTimeout)) {
      this.busySince = null;
      this.fail(errors.requestTimeout());
    }
  }
}

function refuseEncoding() {
  throw errors.socketEncoding();
}

exports.Connection = Connection;
