// The order of hooks and bodies, and the report without its durations and stacks.
const { test, describe, it, before, after, beforeEach, afterEach, mock } = require('node:test');
const assert = require('node:assert');

const events = [];
const log = (text) => void events.push(text);
const write = process.stdout.write.bind(process.stdout);
let report = '';
process.stdout.write = (text) => Boolean((report += text));
process.on('exit', () => {
  const lines = report.replace(/ \([\d.]+ms\)/g, '').split('\n');
  write(`${[...events, ...lines.filter((line) => /^ *[▶✔✖⚠﹣ℹ']/.test(line) && !line.includes('duration'))].join('\n')}\n`);
});

process.nextTick(log, 'tick');
before(() => log('root before'));
after(() => log('root after'));
beforeEach((t) => log(`beforeEach ${t.name}`));
afterEach((t) => t.name !== 'cancelled child' && log(`afterEach ${t.name}`));

test('plain', (t) => t.diagnostic('a note'));
test('parent', async (t) => {
  t.after(() => log('parent after'));
  await t.test('child', (child) => log(child.fullName));
  await t.test('bad child', () => assert.strictEqual(1, 2));
});
describe('suite', () => {
  log('suite body');
  before(() => log('suite before'));
  after(() => log('suite after'));
  beforeEach(() => log('suite beforeEach'));
  afterEach(() => log('suite afterEach'));
  it('passes', () => {});
  it.skip('skipped', () => log('never'));
  it.todo('later');
  it('known', { todo: 'why' }, () => assert.fail());
  describe('inner', () => {
    it('calls back', (t, done) => void setImmediate(done, new Error('no')));
  });
});
describe('async suite', async () => {
  await null;
  it('declared late', () => {});
});
describe('broken hook', () => {
  before(() => assert.fail());
  it('cancelled', () => {});
});
describe('together', { concurrency: true }, () => {
  it('slow', () => new Promise(setImmediate).then(() => log('slow')));
  it('quick', () => log('quick'));
});
test('times out', { timeout: 5 }, () => new Promise((resolve) => setTimeout(resolve, 200)));
test('plan', (t) => {
  t.plan(2);
  t.assert.ok(true);
});
test('uncaught', () => new Promise(() => setImmediate(assert.fail)));
test('mocks', (t) => {
  const add = mock.fn((a, b) => a + b, () => 0, { times: 1 });
  const object = { greet: () => 'hello' };
  t.mock.method(object, 'greet').mock.mockImplementationOnce(() => 'hi');
  log([add(1, 2), add(1, 2), add.mock.calls[1].arguments, object.greet(), object.greet(), object.greet.mock.callCount()].join());
});
test('mock timers', async (t) => {
  t.mock.timers.enable({ now: 1000 });
  const interval = setInterval(() => log(`interval ${Date.now()}`), 4);
  setTimeout((word) => log(`${word} ${new Date().getTime()}`), 5, 'timeout');
  clearTimeout(setTimeout(log, 1, 'cleared'));
  setImmediate(log, 'immediate');
  const slept = require('node:timers/promises').setTimeout(50, 'slept');
  t.mock.timers.tick(4);
  t.mock.timers.tick(5);
  clearInterval(interval);
  t.mock.timers.runAll();
  log(`${await slept} ${Date.now()}`);
});
test('leaves a child', (t) => void t.test('left', () => new Promise(setImmediate)));
describe('later batches', () => {
  it('leaves a second child', async (t) => {
    await t.test('awaited', () => {});
    t.test('cancelled child', () => new Promise(() => {}));
  });
});
log('end of main');
