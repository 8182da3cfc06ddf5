// Where the HTTP of the simulated releases differs. tests/cases/io/http-* holds the evidence.
'use strict';

const { major } = require('internal/profile');

module.exports = {
  requireSimulated() {
    if (major < 18) require('internal/refuse').refuse(`http on Node ${major}`);
  },

  /** The global agent keeps connections, and server.close() drops the idle ones. */
  keepsAliveByDefault: major >= 20,
  requiresHost: major >= 20,
  /** The search for slow requests starts with 'listening', not with the server. */
  watchesOnceListening: major >= 20,
  refusesSecondHead: major >= 20,

  /** Writes to a corked message go out as one chunk. */
  joinsCorkedChunks: major >= 22,
  /** How long a server keeps an idle connection beyond what it announces. */
  keepAliveGraceMs: major >= 22 ? 1000 : 0,
  /** An agent drops a connection that the server will keep for a second or less. */
  heedsKeepAliveHint: major >= 22,
  /** end(chunk) on a closed message does not call back. */
  silentOnceDestroyed: major >= 22,
  /** writeHead() keeps every value of a name that its list repeats. */
  keepsRepeatedFields: major >= 22,
  knowsQueryMethod: major >= 22,
  /** llhttp 9 is stricter, and words its errors differently. */
  newerParser: major >= 22,

  /** A response that is destroyed while it waits for its turn on the socket emits 'close'. */
  closesQueuedResponses: major >= 24,
  hasRequestSignal: major >= 24,

  /** All the writes of one tick go out as one chunk. */
  joinsChunksOfATick: major >= 26,
  /** The callback of end() precedes 'finish', and hears of failure too. */
  callsBackBeforeFinish: major >= 26,
  /** An incoming message ends and closes in fewer ticks. */
  closesPromptly: major >= 26,
  /** A connection that has sent nothing yet counts as idle. */
  silentConnectionIsIdle: major >= 26,
  /** A request's signal aborts only if the response is cut short. */
  signalsOnlyLoss: major >= 26,
  hasWriteInformation: major >= 26,
};
