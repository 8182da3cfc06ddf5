// readable-stream is the stream module of Node 18. These edits make it count ticks as later versions do, by
// the flags of the profile, and give it our errors in place of its own.
'use strict';

const STREAMS = 'lib/internal/streams';
const PROFILE = ["'use strict'", "'use strict'; const profile = require('internal/profile');"];
const GLOBAL_ABORT = [" || require('abort-controller').AbortController", ''];
const ANY_VIEW = [
  "['string', 'Buffer', 'Uint8Array']",
  "['string', 'Buffer', ...(profile.newerStreams ? ['TypedArray', 'DataView'] : ['Uint8Array'])]",
];

/** @param {string} bit as in kEndEmitted */
const field = (bit) => bit[1].toLowerCase() + bit.slice(2);
const CLEAR_FLAGS = `objectMode ended endEmitted reading needReadable emittedReadable readableListening resumeScheduled
  errorEmitted destroyed closed closeEmitted multiAwaitDrain readingMore dataEmitted endUnheard endScheduled`.split(/\s+/);
/** Without a compiler, a flag behind a getter costs many times what a plain field does. */
const FLAGS_AS_FIELDS = [
  [/function makeBitMapDescriptor[^]*?\n\}\)\n/, ''],
  [
    /this\.state = .*/,
    `this.emitClose = true; this.autoDestroy = true; this.constructed = true; this.sync = true; ${CLEAR_FLAGS.map((flag) => `this.${flag} = false;`).join(' ')}`,
  ],
  [
    /\(state\.state & (\w+)\) ([!=])== 0/g,
    (/** @type {string[]} */ ...[, bit, test]) => `${test === '=' ? '!' : ''}state.${field(bit)}`,
  ],
  [
    /(\w+)\.state (\|= |&= ~)(k\w+(?: \| k\w+)*)/g,
    (/** @type {string[]} */ ...[, state, change, bits]) =>
      bits.replace(/(k\w+)( \| )?/g, (_, bit) => `${state}.${field(bit)} = `) + (change === '|= '),
  ],
];

/** A state starts as a copy of a model, which has each of its fields, and the constants among them. */
const STATE_FROM_MODEL = [
  /function (\w+State)\(options, stream, isDuplex\) \{([^]*?)\n\}/,
  (/** @type {string[]} */ ...[, name, body]) => {
    const constant = /(?<=^ {2}|; )this(\.\w+|\[\w+\]) = (true|false|null|0)\b/gm;
    const fields = [...body.matchAll(/this(\.\w+|\[\w+\]) = /g)].map(([, key]) => `MODEL${key} = undefined;`);
    const constants = [...body.matchAll(constant)].map(([, key, value]) => `MODEL${key} = ${value};`);
    return `const { copy } = require('binding/values')
      const MODEL = Object.create(${name}.prototype); ${fields.join('')} ${constants.join('')}
      function ${name}(options, stream, isDuplex) {
        const state = copy(MODEL); ${body.replace(constant, '').replace(/\bthis\b/g, 'state')}
        return state
      }`;
  },
];

module.exports = {
  'lib/ours/errors.js': "module.exports = require('internal/errors');",
  'lib/ours/util.js': "module.exports = require('internal/stream/support');",
  'lib/internal/validators.js': "module.exports = require('internal/validators');",
  'lib/internal/shims/process.js': 'module.exports = globalThis.process;',
  [`${STREAMS}/operators.js`]: [GLOBAL_ABORT],
  [`${STREAMS}/duplexify.js`]: [GLOBAL_ABORT],

  [`${STREAMS}/writable.js`]: [
    PROFILE,
    ANY_VIEW,
    // A write that completes at once no longer counts against the high-water mark.
    ['if (!ret) state.needDrain = true', 'if (!ret && !profile.newerStreams) state.needDrain = true'],
    [
      'return ret && !state.errored',
      `const room = profile.newerStreams ? state.length < state.highWaterMark || state.length === 0 : ret
       if (!room && profile.newerStreams) state.needDrain = true
       return room && !state.errored`,
    ],
    // Nor does a write of bytes take a tick, unless there is a callback or a 'drain' to deliver.
    [
      'if (state.afterWriteTickInfo !== null &&',
      `if (profile.newerStreams && cb === nop) {
         if ((state.objectMode || (state.needDrain && state.length === 0)) && !state.tickPending) {
           state.tickPending = true
           process.nextTick(afterWrite, stream, state, 1, cb)
         } else {
           state.pendingcb--
           finishMaybe(stream, state, true)
         }
       } else if (state.afterWriteTickInfo !== null &&`,
    ],
    ['process.nextTick(afterWriteTick,', 'state.tickPending = true; process.nextTick(afterWriteTick,'],
    ['function afterWrite(stream, state, count, cb) {', '$& state.tickPending = false;'],
    // 'finish' is always a tick after the last write's callback.
    [/(errorBuffer\(state\)\s+\}\s+finishMaybe\(stream, state)\)/, '$1, profile.newerStreams)'],
    [/(state\.pendingcb--\s+cb\()\)/, '$1...SUCCESS)'],
    ['onfinishCallbacks[i]()', 'onfinishCallbacks[i](...SUCCESS)'],
    ['function nop() {}', '$&; const SUCCESS = profile.major >= 20 ? [null] : [];'],
    ['if (err || state.finished) {', 'if (profile.newerStreams) err ??= state.errored; $&'],
    [
      'resetBuffer(this)',
      'this.buffered = []; this.bufferedIndex = 0; this.allBuffers = true; this.allNoop = true; this.tickPending = false',
    ],
    STATE_FROM_MODEL,
  ],

  [`${STREAMS}/readable.js`]: [
    PROFILE,
    ANY_VIEW,
    [/^ *debug\(.*\)$/gm, ''],
    [/const \{ StringDecoder \} = .*/, ''],
    [/new StringDecoder/g, "new (require('string_decoder').StringDecoder)"],
    // No tick to read ahead while a read is under way.
    ['if (!state.readingMore && state.constructed', '$& && !(profile.newerStreams && state.reading)'],
    [
      /state\.needReadable = (?=state\.length <=|!state\.flowing)/g,
      'state.needReadable = (profile.newerStreams && state.needReadable) || ',
    ],
    [
      /Readable\.prototype\.(resume|pause) = function \(\) \{/g,
      '$& if (profile.guardedStreams && this._readableState.destroyed) return this;',
    ],
    [
      'const ret = dest.write(chunk)',
      `let ret
       try { ret = dest.write(chunk) } catch (error) { if (!profile.guardedStreams) throw error; dest.destroy(error) }`,
    ],
    // read() gives one chunk at a time, the end is announced only to a listener, and for await needs no generator.
    [
      'if (state.flowing && state.length) return',
      'if ((state.flowing || (profile.leanStreams && !state.decoder)) && state.length) return',
    ],
    [
      /(if \(state\.sync\) \{[^}]*?)emitReadable\(stream\)/,
      `$1 state.endUnheard = profile.leanStreams && !state.flowing && !state.needReadable && !stream.listenerCount('readable')
       if (!state.endUnheard) emitReadable(stream)`,
    ],
    ['if (n !== 0) state.state &= ~kEmittedReadable', '$&; if (n !== 0) state.endUnheard = false'],
    [
      /\} else if \(!state\.reading\) \{\s+(process\.nextTick\(nReadingNextTick, this\))/,
      `} else {
         if (state.endUnheard) emitReadable(this)
         state.endUnheard = false
         if (!state.reading) $1`,
    ],
    [
      'state.awaitDrainWriters && (!dest._writableState',
      'state.awaitDrainWriters && (profile.leanStreams || !dest._writableState',
    ],
    [
      /if \(!state\.endEmitted(\) \{\s+state\.ended = true)/,
      'if (!state.endEmitted && !state.endScheduled$1; state.endScheduled = profile.leanStreams',
    ],
    ['function endReadableNT(state, stream) {', '$& state.endScheduled = false;'],
    [
      'const iter = createAsyncIterator(',
      "const iter = (profile.leanStreams ? require('internal/stream/iterator') : createAsyncIterator)(",
    ],
    ...FLAGS_AS_FIELDS,
    STATE_FROM_MODEL,
  ],

  [`${STREAMS}/duplex.js`]: [
    PROFILE,
    [
      'function Duplex(options) {',
      'if (profile.newerStreams) Duplex.prototype.destroy = Writable.prototype.destroy; $&',
    ],
  ],

  [`${STREAMS}/transform.js`]: [
    PROFILE,
    [/if \(\s+wState\.ended/, 'if (profile.newerStreams && rState.ended) process.nextTick(callback); else $&'],
  ],

  [`${STREAMS}/destroy.js`]: [
    PROFILE,
    ['process.nextTick(emitConstructNT, stream)', 'if (profile.newerStreams) emitConstructNT(stream); else $&'],
  ],

  [`${STREAMS}/end-of-stream.js`]: [
    PROFILE,
    ['(writableFinished || isWritable(stream) === false)', '$& && !(profile.newerStreams && wState?.pendingcb)'],
  ],

  [`${STREAMS}/from.js`]: [
    PROFILE,
    ["const res = value && typeof value.then === 'function'", '$& && !(isAsync && profile.newerStreams)'],
    [
      /readable\._destroy = function \(error, cb\) \{/,
      `const given = readable._destroy
       readable._destroy = function (error, cb) {
         if (profile.guardedStreams) given.call(this, error, (fault) => closeThen(fault || error, cb))
         else closeThen(error, cb)
       }
       function closeThen(error, cb) {`,
    ],
    [/\be \|\| error/, "profile.guardedStreams ? require('internal/errors').aggregateTwoErrors(error, e) : $&"],
  ],

  [`${STREAMS}/pipeline.js`]: [
    [";('use strict')", "const profile = require('internal/profile');"],
    GLOBAL_ABORT,
    ['isReadableFinished(src)', "profile.pipelineDrains ? $& : require('./utils').isReadableEnded(src)"],
    [
      'new AbortError()',
      'new AbortError(undefined, profile.newerStreams ? { cause: outerSignal?.reason } : undefined)',
    ],
    [
      "(!error || error.code === 'ERR_STREAM_PREMATURE_CLOSE'",
      "$& || (profile.guardedStreams && error.name === 'AbortError')",
    ],
    // An error no longer counts as one stream's end, so the callback waits until all have closed.
    [
      'function finish(err) {',
      'function notice(err) { if (profile.newerStreams) finishImpl(err, false); else finish(err) } $&',
    ],
    [/(err\.code !== 'ERR_STREAM_PREMATURE_CLOSE'\) \{\s+)finish/, '$1notice'],
    [/pipe\((ret, stream|src, dst), finish,/g, '$& notice,'],
    ['finish(new ERR_STREAM_PREMATURE_CLOSE())', 'notice(new ERR_STREAM_PREMATURE_CLOSE())'],
    [
      'const isLastStream = i === streams.length - 1',
      `$&
       if (profile.guardedStreams && isNodeStream(stream) && (streams[i + 1]?.closed || streams[i + 1]?.destroyed)) {
         throw new (require('internal/errors').codes.ERR_STREAM_UNABLE_TO_PIPE)()
       }`,
    ],
  ],
};
