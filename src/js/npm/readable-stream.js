// The parts of readable-stream, each of which runs only when it is first called for.
'use strict';

module.exports = {
  abort: () => require('readable-stream/lib/internal/streams/add-abort-signal'),
  compose: () => require('readable-stream/lib/internal/streams/compose'),
  destroy: () => require('readable-stream/lib/internal/streams/destroy'),
  duplex: () => require('readable-stream/lib/internal/streams/duplex'),
  finished: () => require('readable-stream/lib/internal/streams/end-of-stream'),
  legacy: () => require('readable-stream/lib/internal/streams/legacy'),
  operators: () => require('readable-stream/lib/internal/streams/operators'),
  passThrough: () => require('readable-stream/lib/internal/streams/passthrough'),
  pipeline: () => require('readable-stream/lib/internal/streams/pipeline'),
  readable: () => require('readable-stream/lib/internal/streams/readable'),
  state: () => require('readable-stream/lib/internal/streams/state'),
  transform: () => require('readable-stream/lib/internal/streams/transform'),
  utils: () => require('readable-stream/lib/internal/streams/utils'),
  writable: () => require('readable-stream/lib/internal/streams/writable'),
};
