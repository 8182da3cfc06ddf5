// Recorded on 18 20 24 26.
// How many rounds of ticks each promise takes, and how many microtasks after the last.
const assert = require('assert');
const events = require('events');
const util = require('util');
const { Readable, Writable, PassThrough, compose, addAbortSignal } = require('stream');
const { pipeline, finished } = require('stream/promises');
const consumers = require('stream/consumers');

const sink = () => new Writable({ objectMode: true, write: (chunk, encoding, done) => done() });
const emitting = (listen) => {
  const emitter = new events();
  const promise = listen(emitter);
  emitter.emit('x');
  return promise;
};
const subjects = {
  once: () => emitting((emitter) => events.once(emitter, 'x')),
  on: () => emitting((emitter) => events.on(emitter, 'x').next()),
  onceAborted: () => events.once(new events(), 'x', { signal: AbortSignal.abort() }),
  rejects: () => assert.rejects(Promise.reject(new Error())),
  doesNotReject: () => assert.doesNotReject(async () => {}),
  promisify: () => util.promisify((done) => done())(),
  pipeline: () => pipeline(Readable.from([1, 2]), sink()),
  pipelineOfGenerators: () => pipeline([1, 2], async (source) => { for await (const n of source) assert(n); }),
  finished: () => finished(sink().end()),
  aborted: () => finished(addAbortSignal(AbortSignal.abort(), new PassThrough())),
  toArray: () => Readable.from([1, 2]).toArray(),
  map: () => Readable.from([1, 2]).map(String).toArray(),
  compose: () => finished(compose(new PassThrough(), sink()).end('a')),
  text: () => consumers.text(Readable.from(['a', 'b'])),
  json: () => consumers.json(Readable.from(['1'])),
  buffer: () => consumers.buffer(Readable.from(['a', 'b'])),
  blobText: () => new Blob(['a']).text(),
  webRead: () => new ReadableStream({ start: (controller) => controller.enqueue(1) }).getReader().read(),
  webPull: () => new ReadableStream({ pull: (controller) => controller.enqueue(1) }).getReader().read(),
  webWrite: () => new WritableStream().getWriter().write(1),
};

(async () => {
  for (const name in subjects) {
    await new Promise(setImmediate);
    let [microtasks, ticks] = [0, 0];
    const countMicrotasks = () => ++microtasks % 40 !== 0 && queueMicrotask(countMicrotasks);
    // A tick that was queued from a microtask runs once the microtasks have run out.
    const countTicks = () => {
      if (++ticks === 20) return;
      queueMicrotask(() => process.nextTick(countTicks));
      queueMicrotask(countMicrotasks);
    };
    const report = () => console.log(name, ticks, microtasks % 40);
    const done = subjects[name]().then(report, report);
    countTicks();
    await done;
  }
})();
