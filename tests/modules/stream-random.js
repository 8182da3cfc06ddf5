// Recorded on 18 20 22 24 26.
// Random programs over streams. Each prints a hash of its events and of the ticks and microtasks between them.
// Give a seed as the argument to see that program's events.
const { Readable, Writable, Transform, PassThrough, pipeline, finished } = require('stream');
const readline = require('readline');

function program(seed, log) {
  let state = seed * 2654435761;
  const below = (n) => Math.floor(((state = (Math.imul(state, 1664525) + 1013904223) >>> 0) / 2 ** 32) * n);
  const pick = (...options) => options[below(options.length)];
  const pace = () => pick((f) => f(), (f) => f(), process.nextTick, queueMicrotask, setImmediate);
  const result = (name) => (error) => log(`${name} ${error?.code ?? error?.message ?? error}`);
  const trouble = () => (below(12) === 0 ? new Error('bad') : undefined);
  const options = () => {
    const later = pace();
    return { highWaterMark: pick(1, 4, 100), objectMode: below(3) === 0, ...(below(6) === 0 && { construct: (done) => later(done) }) };
  };
  const watch = (name, stream) => {
    for (const event of ['end', 'finish', 'drain', 'close', 'pause', 'resume']) stream.on(event, () => log(`${name} ${event}`));
    return stream.on('error', result(`${name} error`));
  };

  function source() {
    const chunks = ['a\n', 'bb\nb', 'c'].slice(below(4));
    const later = pace();
    const make = pick(
      () => new Readable({ ...options(), read() { later(() => this.push(chunks.shift() ?? null)); } }),
      () => new Readable({ ...options(), read() { for (const chunk of [...chunks.splice(0), null]) this.push(chunk); } }),
      () => Readable.from(chunks),
      () => Readable.from((async function* () { for (const chunk of chunks) yield chunk; })()),
      () => { const stream = new PassThrough(options()); for (const chunk of chunks) stream.write(chunk); return stream.end(); },
    );
    return watch('source', make());
  }
  function middle() {
    const [later, error] = [pace(), trouble()];
    return watch('middle', new Transform({ ...options(), transform: (chunk, _, done) => later(() => done(error, chunk)) }));
  }
  function sink() {
    const [later, error] = [pace(), trouble()];
    const write = (chunk, _, done) => { log(`write ${chunk}`); later(() => done(error)); };
    return watch('sink', new Writable({ ...options(), write, ...(below(3) === 0 && { final: (done) => later(done) }) }));
  }
  async function loop(iterable) {
    const stops = below(4) === 0;
    for await (const chunk of iterable) if (log(`got ${chunk}`) && stops) break;
  }

  const stream = pick(
    () => source().on('data', (chunk) => log(`data ${chunk}`)),
    () => source().on('readable', function () { log(`read ${this.read()} ${this.read()}`); }),
    () => source().pipe(sink()),
    () => source().pipe(middle()).pipe(sink()),
    () => pipeline(source(), middle(), sink(), result('pipeline')),
    () => pipeline(source(), async function* (input) { for await (const chunk of input) yield chunk; }, sink(), result('pipeline')),
    () => { const input = source(); loop(input).then(result('loop'), result('loop')); return input; },
    () => { const input = source(); loop(readline.createInterface({ input })).then(result('lines'), result('lines')); return input; },
    () => {
      const output = pick(sink, () => middle().resume())();
      if (below(4) === 0) output.cork();
      for (let i = below(4); i > 0; i--) log(output.write('xx', pick(undefined, result('written'))));
      pace()(() => output.end(pick(undefined, result('ended'))));
      return output;
    },
  )();
  if (below(3) === 0) finished(stream, result('finished'));
  if (below(5) === 0) pace()(() => stream.destroy(pick(undefined, new Error('destroyed'))));

  // Clocks: each tick starts a short chain of microtasks.
  const hops = (name, n, queue) => n > 0 && queue(() => { log(name); hops(name, n - 1, queue); });
  hops('t', 12, process.nextTick);
  hops('m', 12, queueMicrotask);
  hops('i', 12, setImmediate);
}

const only = Number(process.argv[2]);
(async () => {
  for (let seed = only || 1; seed <= (only || Number(process.env.COUNT ?? 300)); seed++) {
    const events = [];
    setImmediate(program, seed, (event) => events.push(event));
    for (let turn = 0; turn < 25; turn++) await new Promise(setImmediate);
    const hash = [...events.join()].reduce((sum, character) => (sum * 31 + character.charCodeAt(0)) % 1000003, 0);
    console.log(only ? events.join(', ') : `${seed} ${hash}`);
  }
})();
