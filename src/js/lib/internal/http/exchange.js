// A client request's time on a socket: from getting it, through the response, to giving it back or losing it.
'use strict';

const context = require('binding/context');
const { finished } = require('stream');
const errors = require('internal/http/errors');
const { IncomingMessage, receiveHead, receiveBody, receiveEnd, abortMessage } = require('internal/http/incoming');
const { emitDrain, emitClose } = require('internal/http/outgoing');
const { MessageParser, Body } = require('internal/http/parser');

/** The error that a request was destroyed with before it had a socket. */
const kError = Symbol('error');
/** A request's events come in the context in which it was made, whichever request had the socket before. */
const kContext = Symbol('context');

/** @param {number} status */
const isInterim = (status) => status < 200 && status >= 100 && status !== 101;

class Exchange {
  /** @param {any} req @param {any} socket */
  constructor(req, socket) {
    this.req = req;
    this.socket = socket;
    /** @type {any} the response being read, which may be an interim one */
    this.message = null;
    this.parser = new MessageParser('RESPONSE', this, req);
    this.listeners = {
      error: (/** @type {Error} */ error) => this.onError(error),
      data: (/** @type {Buffer} */ bytes) => this.onData(bytes),
      end: () => this.onEnd(),
      close: () => this.onClose(),
      drain: () => emitDrain(req),
    };
    this.tellResponseOfTimeout = () => req.res.emit('timeout');
  }

  open() {
    const { req, socket } = this;
    req.socket = socket;
    req.parser = socket.parser = this.parser;
    socket._httpMessage = req;
    for (const [event, listener] of Object.entries(this.listeners)) socket.on(event, listener);
    if (req.timeout !== undefined || req.agent?.options?.timeout) forwardTimeout(req);
    req.emit('socket', socket);
    req._flush();
  }

  /** @param {(keyof Exchange['listeners'])[]} events */
  stopListening(...events) {
    for (const event of events) this.socket.removeListener(event, this.listeners[event]);
  }

  stopParsing() {
    this.stopListening('data', 'end');
    this.req.parser = this.socket.parser = null;
  }

  stopTimeouts() {
    const { req, socket } = this;
    if (req.timeoutCb) socket.removeListener('timeout', req.timeoutCb);
    socket.removeListener('timeout', this.tellResponseOfTimeout);
  }

  /** @param {Error} error */
  report(error) {
    this.socket._hadError = true;
    this.req.emit('error', error);
  }

  reportHangUp() {
    if (!this.req.res && !this.socket._hadError) this.report(errors.hangUp());
  }

  /** @param {Buffer} bytes */
  onData(bytes) {
    context.enter(this.req[kContext]);
    const used = this.parser.parse(bytes);
    const { message } = this;
    if (typeof used !== 'number') {
      this.stopParsing();
      this.socket.destroy();
      this.report(used);
    } else if (message?.upgrade) {
      this.handOver(bytes.subarray(used));
    } else if (message?.complete && !isInterim(message.statusCode)) {
      this.stopParsing();
      this.stopListening('drain');
    }
  }

  /** @param {import('./parser').Head} head */
  onHead(head) {
    const { req, socket } = this;
    const res = (this.message = receiveHead(Reflect.construct(IncomingMessage, [socket]), head, req));
    if (req.res) {
      // A second answer to one request.
      socket.destroy();
      return Body.EXPECTED;
    }
    if (req.method === 'CONNECT') res.upgrade = true;
    if (!res.upgrade && isInterim(res.statusCode)) {
      if (res.statusCode === 100) req.emit('continue');
      const { statusCode, statusMessage, httpVersion, httpVersionMajor, httpVersionMinor, headers, rawHeaders } = res;
      req.emit('information', {
        statusCode,
        statusMessage,
        httpVersion,
        httpVersionMajor,
        httpVersionMinor,
        headers,
        rawHeaders,
      });
      return Body.ABSENT;
    }
    req.res = res;
    if (res.upgrade) return Body.OTHER_PROTOCOL;

    res.req = req;
    req.shouldKeepAlive &&= head.shouldKeepAlive;
    res.on('end', () => this.onResponseEnd());
    req.on('finish', () => this.onLateFinish());
    socket.on('timeout', this.tellResponseOfTimeout);
    if (req.aborted || !req.emit('response', res)) res._dump();
    return req.method === 'HEAD' ? Body.ABSENT : Body.EXPECTED;
  }

  /** @param {Buffer} bytes */
  onBody(bytes) {
    receiveBody(this.message, this.socket, bytes);
  }

  /** @param {string[]} trailers */
  onComplete(trailers) {
    receiveEnd(this.message, this.socket, trailers);
  }

  onResponseEnd() {
    const { req, socket } = this;
    if (req.timeoutCb) socket.removeListener('timeout', req.timeoutCb);
    if (req.shouldKeepAlive) {
      if (req.writableFinished && !req.res.aborted) this.release();
    } else if (socket.writable) {
      if (socket.destroySoon) socket.destroySoon();
      else socket.end();
    }
  }

  /** The server answered before the request was all sent. */
  onLateFinish() {
    const { req } = this;
    if (req.shouldKeepAlive && !req.destroyed && req.res.readableEnded) this.release();
  }

  /** Gives the socket back for another request. */
  release() {
    const { req, socket } = this;
    if (req.timeoutCb) socket.setTimeout(0);
    this.stopTimeouts();
    this.stopListening('close', 'error', 'data', 'end');
    req.timeoutCb = null;
    req.destroyed = true;
    req.res.socket = null;
    process.nextTick(() => {
      emitClose(req);
      socket.emit('free');
    });
  }

  /** Gives the socket to an 'upgrade' or 'connect' listener. @param {Buffer} rest */
  handOver(rest) {
    const { req, socket } = this;
    const event = req.method === 'CONNECT' ? 'connect' : 'upgrade';
    this.stopParsing();
    this.stopListening('drain');
    this.stopTimeouts();
    if (!req.listenerCount(event)) return void socket.destroy();
    req.upgradeOrConnect = true;
    socket.emit('agentRemove');
    this.stopListening('close', 'error');
    socket._httpMessage = socket.readableFlowing = null;
    req.emit(event, req.res, socket, rest);
    emitClose(req);
  }

  /** @param {Error} error */
  onError(error) {
    this.report(error);
    this.endInput();
  }

  onEnd() {
    this.reportHangUp();
    this.endInput();
    this.socket.destroy();
  }

  /** A body with no declared length ends here. */
  endInput() {
    if (this.req.parser) this.parser.endOfInput();
    this.stopParsing();
  }

  onClose() {
    const {
      req,
      req: { res },
    } = this;
    req.destroyed = true;
    if (res?.readable && !res.complete) abortMessage(res);
    this.reportHangUp();
    emitClose(req);
    if (res?.readable && !res.aborted) res.push(null);
    req.outputData.length = 0;
    this.endInput();
  }
}

/** Makes the socket's next 'timeout' the request's too. @param {any} req */
function forwardTimeout(req) {
  if (req.timeoutCb) return;
  req.timeoutCb = () => req.emit('timeout');
  if (req.socket) req.socket.once('timeout', req.timeoutCb);
  else req.once('socket', (/** @type {any} */ socket) => socket.once('timeout', req.timeoutCb));
}

/**
 * A tick after a request is given a socket, or is told that there will be none.
 * @param {any} req
 * @param {any} socket
 * @param {any} [socketError]
 */
function beginExchange(req, socket, socketError) {
  context.enter(req[kContext]);
  if (!socketError && !req.destroyed) return new Exchange(req, socket).open();
  req.destroyed = true;
  const close = (/** @type {any} */ cause) => {
    const error = cause || socketError || req[kError] || (!req.aborted && errors.hangUp());
    if (error) req.emit('error', error);
    emitClose(req);
  };
  if (socket && (socketError || !req.agent || socket.destroyed)) {
    socket.destroy(socketError || req[kError]);
    return void finished(socket, (/** @type {any} */ cause) =>
      close(cause?.code !== 'ERR_STREAM_PREMATURE_CLOSE' && cause),
    );
  }
  socket?.emit('free');
  close(null);
}

module.exports = { beginExchange, forwardTimeout, kContext, kError };
