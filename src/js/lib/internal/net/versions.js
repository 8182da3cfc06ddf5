// How `net` and `dns` differ between the simulated versions of Node.
'use strict';

const { cancelsListen, major } = require('internal/profile');

module.exports = {
  /** connect() asks for all of a name's addresses, unless told otherwise. */
  selectsFamily: major >= 20,
  /** 'connectionAttempt' and 'connectionAttemptFailed' are emitted. */
  reportsAttempts: major >= 22,
  /** close(), or another listen(), calls off a listen() that is still looking its host up. */
  cancelsListen,
  /** The callback of a write that destroy() cuts short gets ECANCELED, rather than success. */
  reportsCancelledWrite: major >= 22,
  /** end() on a socket that nobody has told to connect waits for a connection. */
  endAwaitsHandle: major < 22,
  /** dns.lookup('') throws. */
  rejectsEmptyName: major >= 26,
};
