// Which names are Node's own modules.
'use strict';

const NAMES = new Set(
  `_http_agent _http_client _http_common _http_incoming _http_outgoing _http_server _stream_duplex
  _stream_passthrough _stream_readable _stream_transform _stream_wrap _stream_writable _tls_common _tls_wrap
  assert assert/strict async_hooks buffer child_process cluster console constants crypto dgram
  diagnostics_channel dns dns/promises domain events fs fs/promises http http2 https inspector
  inspector/promises module net os path path/posix path/win32 perf_hooks process punycode querystring readline
  readline/promises repl stream stream/consumers stream/promises stream/web string_decoder sys timers
  timers/promises tls trace_events tty url util util/types v8 vm wasi worker_threads zlib node:sea node:sqlite
  node:test node:test/reporters`.split(/\s+/),
);

/** The name without its prefix, if it is one. @param {string} specifier */
function builtinName(specifier) {
  const name = specifier.startsWith('node:') ? specifier.slice(5) : specifier;
  return NAMES.has(name) || NAMES.has(specifier) ? name : undefined;
}

/** @param {string} specifier */
function loadBuiltin(specifier) {
  const name = builtinName(specifier);
  if (name === 'console') return require('internal/global_console');
  return name && require(name === 'sys' ? 'util' : name);
}

module.exports = { builtinName, listBuiltins: () => [...NAMES], loadBuiltin };
