// Where the report's lines fall among the tests' own, and whose a stray error is.
const { after, before, describe, test } = require('node:test');

const write = process.stdout.write.bind(process.stdout);
process.stdout.write = (text) => write(String(text).replace(/ \([\d.]+ms\)|^ℹ duration.*\n|\S*(?=test-report\.js)/gm, ''));
const turn = () => new Promise(setImmediate);
const throwSoon = (message) =>
  void setImmediate(() => {
    throw new Error(message);
  });

after(() => console.log('root after'));
setImmediate(() => Promise.reject(new Error('of nobody')));
test('first', () => console.log('first'));
test('second', () => console.log('second'));
test('parent', async (t) => {
  await t.test('child', () => console.log('child'));
  console.log('same microtasks');
  await turn();
  await test('declared after an await', turn);
});
test('leaks', () => throwSoon('of a test'));
describe('suite', () => {
  before(() => throwSoon('of a hook'));
  test('innocent', turn);
  test('also', () => turn().then(() => console.log('also')));
});
for (const name of ['one', 'other']) {
  describe(name, async () => {
    await null;
    test(`in ${name}`, turn);
  });
}
