// Each way out of a `for await` closes the iterator as V8 does.
const source = (name, closing = () => ({})) => ({
  [Symbol.asyncIterator]() {
    let count = 0;
    return {
      next: async () => ({ value: count, done: count++ === 2 }),
      async return() {
        await null;
        console.log(name, 'closed');
        return closing();
      },
    };
  },
});
const fail = () => Promise.reject(new Error('from return'));

async function main() {
  for await (const item of source('whole')) console.log(item);
  outer: for await (const row of source('outer'))
    for await (const column of source('inner')) {
      console.log(row, column);
      if (row === 0) continue outer;
      break outer;
    }
  await (async () => {
    for await (const item of source('thrown', fail)) throw new Error(`from body ${item}`);
  })().catch((error) => console.log(error.message));
  await (async () => {
    for await (const item of source('returned', fail)) return item;
  })().catch((error) => console.log(error.message));
  const generator = (async function* () {
    for await (const item of source('yielding')) yield item;
  })();
  await generator.next();
  console.log((await generator.return('early')).value, new Error().stack.match(/js:(\d+)/)[1]);
}
main();

// Closing a generator in the middle of a `yield*` takes as many jobs as in V8.
setTimeout(async () => {
  const generator = (async function* () {
    yield* source('delegated', () => ({ done: true }));
  })();
  await generator.next();
  let jobs = 0;
  const count = () => ++jobs < 50 && Promise.resolve().then(count);
  count();
  await generator.return();
  console.log(jobs);
});
