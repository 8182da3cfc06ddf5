// What `view` and `trace --format perfetto` record, held against `explore` and `trace`. No browser is needed.
'use strict';
const assert = require('node:assert/strict');
const { readdirSync } = require('node:fs');
const { test } = require('node:test');
const { Order, linesOf } = require('../../src/view/page/model.js');
const { loopsim, scratchFile } = require('./browser.js');

const LESSONS = readdirSync('scenarios')
  .filter((name) => /\.(loop|m?js)$/.test(name))
  .map((name) => `scenarios/${name}`);

/** @param {string[]} words @returns {Recording} */
const record = (...words) =>
  JSON.parse(
    loopsim('view', ...words, '-o', '-')
      .split('"application/json">')[1]
      .split('</script>')[0],
  );

/** @param {Recording} recording */
function stepsOf(recording, number = 0) {
  const order = new Order(recording, number);
  return Array.from({ length: order.length }, (_, index) => order.step(index));
}

for (const lesson of LESSONS) {
  test(`${lesson}: the page has explore's orders, and the queues of their traces`, () => {
    const recording = record(lesson);
    const { outcomes } = JSON.parse(loopsim('explore', lesson, '--json'));
    assert.deepEqual(
      recording.orders.map(({ replay }) => replay),
      outcomes.map((/** @type {any} */ { replay }) => replay),
    );
    recording.orders.forEach(({ replay, out }, number) => {
      const order = new Order(recording, number);
      const steps = stepsOf(recording, number);
      assert.equal(
        steps
          .filter(({ kind }) => kind === 'output')
          .map(({ text }) => text)
          .join(''),
        out,
      );
      const drawn = steps
        .filter(({ kind }) => kind === 'callback')
        .map(({ index, time, phase }) => {
          const { ticks, promises, timers, immediates } = order.waiting(index, 0);
          return [time, phase, ticks.count, promises.count, timers.count, immediates.count];
        });
      /** @type {any[]} */
      const traced = JSON.parse(loopsim('trace', lesson, '--replay', replay, '--json')).steps;
      const counted = traced
        .filter(({ kind }) => kind === 'callback')
        .map(({ time_ms, phase, waiting }) => {
          return [time_ms, phase, ...['ticks', 'promises', 'timers', 'immediates'].map((queue) => waiting[queue] ?? 0)];
        });
      assert.deepEqual(drawn, counted);
    });
  });

  test(`${lesson}: the right predictions spell out its orders, and no others`, () => {
    const { questions, orders } = record(lesson);
    /** @param {number} number @returns {string[][]} */
    const spell = (number) =>
      (questions[number] ?? [{ next: -2 }]).flatMap(({ verdict, line, next }) => {
        return verdict === 'never' ? [] : line === undefined ? [[]] : spell(next).map((rest) => [line, ...rest]);
      });
    assert.deepEqual(spell(0).sort(), orders.map(({ out }) => linesOf(out)).sort());
    for (const choice of questions.flat()) assert.ok(choice.why);
  });
}

test('each rule has its sentence', () => {
  const OVERDUE = 'timeout 1ms { busy 30ms; timeout 1ms { }; immediate { } }; timeout 20ms { }';
  /** @type {[string, RegExp][]} */
  const cases = [
    ['promise { tick { }; promise { } }', /goes ahead of the waiting tick/],
    ['promise { tick { } }', /goes back to the nextTick queue/],
    ['node 10\ntimeout 1ms { tick { } }', /only now does Node 10/],
    ['timeout 5ms { }; busy 8ms', /due at 5 ms.*3 ms late/],
    ['timeout 10ms { }; timeout 15ms { }; busy 10ms; timeout 10ms { }; busy 20ms', /due sooner.*due at 20 ms/],
    ['timeout 5ms { }; immediate { }', /no timer is due until 5 ms/],
    ['immediate { timeout 1ms { }; busy 2ms }; immediate { }', /a timer is due too/],
    ['pool-size 1\nfs.stat { }; fs.stat { }', /no thread free/],
    ['timeout 3ms { }; timeout 1ms { timeout 2ms { } }', /due at 3 ms too.*the 3 ms list was in line first/],
    ['node 10\ntimeout 1ms { promise { } }; timeout 1ms { }', /Node 10 runs a whole batch/],
    ['on uncaughtException { }\nimmediate { tick { }; throw "a" }; immediate { }', /The last callback threw/],
    [OVERDUE, /a timer is due too[^]*due already.*so the loop sleeps/],
    ['module\nlog "a"', /top level runs as a promise job/],
    ['on exit { immediate { }; promise { } }', /will never run[^]*still empties the promise queue[^]*came too late/],
    ['timeout 5ms as later { }; unref later', /What still waits is unref'd/],
    ['throw "a"', /No listener has handled/],
  ];
  for (const [scenario, sentence] of cases) {
    assert.match(
      stepsOf(record(scratchFile('a.loop', scenario)))
        .map(({ caption }) => caption)
        .join('\n'),
      sentence,
    );
  }
});

test("a script's module and its crash are told as a scenario's are", () => {
  const script = "process.on('exit', () => console.log('a'));\nthrow new Error('b');";
  const told = stepsOf(record(scratchFile('a.mjs', script))).map(({ heading, caption }) => `${heading}: ${caption}`);
  assert.match(told[1], /^Run: top level: The module's top level/);
  assert.match(told.join('\n'), /No listener has handled the error[^]*a listener prints this on the way out/);
});

test('a port and a signal are not called sockets', () => {
  const script = `const { port1, port2 } = new MessageChannel();
port2.on('message', () => port2.close());
port1.postMessage(1);
process.on('SIGUSR2', () => {}).kill(process.pid, 'SIGUSR2');`;
  const told = stepsOf(record(scratchFile('a.js', script))).map(({ caption }) => caption);
  assert.match(told.join('\n'), /A message to this port[^]*A signal has come[^]*The port was closed/);
  assert.doesNotMatch(told.join('\n'), /socket/);
});

test('timers stand in their lists, and sockets in the order of the close phase', () => {
  const timers = new Order(
    record(
      scratchFile(
        'a.js',
        'const a = setTimeout(() => {}, 5);\nsetTimeout(() => {}, 5);\nsetTimeout(() => {}, 2);\na.refresh();',
      ),
    ),
    0,
  );
  assert.deepEqual(
    timers.waiting(4, 9).timers.first.map(({ group, line }) => `${group}: ${line}`),
    ['2 ms list: 3', '5 ms list: 2', '5 ms list: 1'],
  );
  const recording = record('scenarios/destroy-and-close-phase.loop');
  const inCheck = stepsOf(recording).findIndex(({ phase }) => phase === 'check');
  const { closing, kernel } = new Order(recording, 0).waiting(inCheck, 9);
  assert.deepEqual(
    closing.first.map(({ label }) => label),
    ['socket (client of port 8000)', 'socket (port 8000)'],
  );
  assert.deepEqual(
    kernel.first.map(({ note }) => note),
    ['the peer has ended'],
  );
});

test('a prediction claims no more than the search showed', () => {
  const answers = (/** @type {string[]} */ ...words) => record(...words).questions[0].map(({ answer }) => answer);
  assert.ok(answers('scenarios/timeout-vs-immediate.loop', '--max-lag', '0').includes('never, with no lag'));
  const refused = scratchFile('a.js', "console.log('a'); console.log('b'); require('child_process').execSync('true');");
  assert.deepEqual(answers(refused), ['always, in the orders found so far', 'never, in the orders found so far']);
});

test('it holds the modules that ran, and no file that a script only names', () => {
  scratchFile('used.js', 'console.log(1);');
  const unread = JSON.stringify(scratchFile('unread.js', 'secret'));
  const main = scratchFile(
    'a.js',
    `require('./used.js'); require('fs').writeFileSync(${unread}, 'console.log(2)'); require(${unread});`,
  );
  assert.deepEqual(
    record(main)
      .sources.slice(1)
      .map(({ text }) => text),
    ['console.log(1);'],
  );
});

test('it opens on a given schedule, is the same each time, and spares the program', () => {
  const lesson = 'scenarios/three-orders.loop';
  assert.equal(record(lesson, '--replay', record(lesson).orders[2].replay).opening, 2);
  const seeded = record(lesson, '--seed', '7');
  assert.equal(seeded.orders[seeded.opening].out, loopsim('run', lesson, '--seed', '7'));
  assert.equal(loopsim('view', lesson, '-o', '-', '--jobs', '1'), loopsim('view', lesson, '-o', '-', '--jobs', '2'));
  const own = scratchFile('a.loop', 'log "a"');
  assert.throws(() => loopsim('view', own, '-o', own), /would overwrite/);
  assert.throws(() => loopsim('view', own, '-o', `${own}/page.html`), /cannot write/);
});

test('Perfetto gets slices that do not overlap, and an arrow to each callback', () => {
  /** @type {any[]} */
  const events = JSON.parse(loopsim('trace', 'scenarios/late-timer.loop', '--format', 'perfetto')).traceEvents;
  const callbacks = events.filter(({ ph, tid }) => ph === 'X' && tid === 2);
  assert.deepEqual(
    callbacks.map(({ name, ts }) => [name, Math.floor(ts / 1000)]),
    [
      ['main', 0],
      ['fs.readFile', 95],
      ['timeout 100ms', 105],
    ],
  );
  callbacks.slice(1).forEach(({ ts }, at) => assert.ok(callbacks[at].ts + callbacks[at].dur <= ts));
  /** @param {string} end @param {number} id */
  const sliceAt = (end, id) => {
    const arrow = events.find((event) => event.ph === end && event.id === id);
    return callbacks.find(({ ts, dur }) => ts <= arrow.ts && arrow.ts < ts + dur).name;
  };
  const arrows = events.filter(({ ph }) => ph === 's').map(({ id }) => [sliceAt('s', id), sliceAt('f', id)]);
  assert.deepEqual(arrows, [
    ['main', 'fs.readFile'],
    ['main', 'timeout 100ms'],
  ]);
});
