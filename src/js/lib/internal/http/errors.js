// The errors that only HTTP raises.
'use strict';

const { codedError } = require('internal/errors');

/** @param {string} message */
const reset = (message) => Object.assign(new Error(message), { code: 'ECONNRESET' });

module.exports = {
  aborted: () => reset('aborted'),
  hangUp: () => reset('socket hang up'),
  /** @param {string} verb */
  headersSent: (verb) =>
    codedError(Error, 'ERR_HTTP_HEADERS_SENT', `Cannot ${verb} headers after they are sent to the client`),
  /** @param {string} what @param {unknown} token */
  badToken: (what, token) =>
    codedError(TypeError, 'ERR_INVALID_HTTP_TOKEN', `${what} must be a valid HTTP token ["${token}"]`),
  /** @param {string} where @param {string} [name] */
  badCharacter: (where, name) =>
    codedError(TypeError, 'ERR_INVALID_CHAR', `Invalid character in ${where}${name ? ` ["${name}"]` : ''}`),
  /** @param {string} name */
  missingValue: (name) =>
    codedError(TypeError, 'ERR_HTTP_INVALID_HEADER_VALUE', `Invalid value "undefined" for header "${name}"`),
  /** @param {unknown} status */
  badStatus: (status) => codedError(RangeError, 'ERR_HTTP_INVALID_STATUS_CODE', `Invalid status code: ${status}`),
  badTrailer: () => codedError(Error, 'ERR_HTTP_TRAILER_INVALID', 'Trailers are invalid with this transfer encoding'),
  badPath: () => codedError(TypeError, 'ERR_UNESCAPED_CHARACTERS', 'Request path contains unescaped characters'),
  /** @param {string} given @param {string} expected */
  badProtocol: (given, expected) =>
    codedError(TypeError, 'ERR_INVALID_PROTOCOL', `Protocol "${given}" not supported. Expected "${expected}"`),
  bodyNotAllowed: () =>
    codedError(
      Error,
      'ERR_HTTP_BODY_NOT_ALLOWED',
      'Adding content for this request method or response status is not allowed.',
    ),
  /** @param {number} sent @param {number} declared */
  wrongLength: (sent, declared) =>
    codedError(
      Error,
      'ERR_HTTP_CONTENT_LENGTH_MISMATCH',
      `Response body's content-length of ${sent} byte(s) does not match the content-length of ${declared} byte(s) set in header`,
    ),
  requestTimeout: () => codedError(Error, 'ERR_HTTP_REQUEST_TIMEOUT', 'Request timeout'),
  socketTaken: () => codedError(Error, 'ERR_HTTP_SOCKET_ASSIGNED', 'ServerResponse has an already assigned socket'),
  socketEncoding: () =>
    codedError(Error, 'ERR_HTTP_SOCKET_ENCODING', 'Changing the socket encoding is not allowed per RFC7230 Section 3.'),
};
