// The playground: its page, and the limits of its server.
'use strict';
const assert = require('node:assert/strict');
const { readdirSync } = require('node:fs');
const http = require('node:http');
const { text } = require('node:stream/consumers');
const { after, before, test } = require('node:test');
const { launch, loopsim, scratchFile, serve, visit } = require('./browser.js');

/** @type {Awaited<ReturnType<typeof serve>>} */
let server;
before(async () => void (server = await serve()));
after(async () => assert.equal(await server.stop(), 0));

/** @param {string} path @param {string} [body] @param {http.OutgoingHttpHeaders} [headers] */
function ask(path, body, headers) {
  return new Promise((resolve, reject) => {
    const options = { method: body === undefined ? 'GET' : 'POST', headers, agent: false };
    http
      .request(new URL(path, server.address), options, async (reply) =>
        resolve({ status: reply.statusCode, body: await text(reply) }),
      )
      .on('error', reject)
      .end(body);
  });
}

/** @param {string} script */
const run = async (script, query = '') => JSON.parse((await ask(`/orders?name=a.js${query}`, script)).body);

test('an edit shows its orders, and a mistake its place', async (context) => {
  const browser = await launch();
  context.after(() => browser.close());
  const { page, troubles } = await visit(browser, server.address);
  /** @param {string} words */
  const orders = async (words) => {
    await page.waitForSelector(`#summary:has-text("${words}")`);
    return page.locator('.order .preview').allTextContents();
  };
  const lessons = readdirSync('scenarios').filter((name) => /\.(loop|m?js)$/.test(name));
  assert.deepEqual((await page.locator('#lesson option').allTextContents()).slice(1).sort(), lessons.sort());

  await page.fill(
    '.cm-content',
    "setTimeout(() => { console.log('a'); queueMicrotask(() => console.log('b')); });\nsetTimeout(() => console.log('c'));",
  );
  assert.deepEqual(await orders('1 possible order on Node 24'), ['abc']);
  await page.click('#next');
  assert.match(await page.innerText('.cm-line.running'), /^setTimeout.*'a'/);
  assert.match(await page.innerText('#heading'), /line 1$/);
  await page.selectOption('#version', '10');
  assert.deepEqual(await orders('on Node 10'), ['acb', 'abc']);

  await page.press('.cm-content', 'Control+End');
  await page.keyboard.type(' )');
  await page.waitForSelector('#problem:has-text("program.js:2")');
  await page.keyboard.press('Backspace');
  await page.waitForSelector('#problem', { state: 'hidden' });

  await page.selectOption('#version', '');
  await page.selectOption('#lesson', 'three-orders.loop');
  assert.equal((await orders('3 possible orders')).length, 3);
  await page.reload();
  await orders('3 possible orders');
  await page.selectOption('#lesson', '');
  assert.deepEqual(await orders('1 possible order'), ['abc']);
  assert.deepEqual(troubles, []);
});

test('it answers only its own page', async () => {
  const { port, origin } = new URL(server.address);
  assert.equal((await ask('/', undefined, { host: `localhost:${port}` })).status, 200);
  assert.equal((await ask('/orders?name=a.js', '', { origin })).status, 200);
  for (const headers of [
    { host: `example.test:${port}` },
    { origin: 'http://example.test' },
    { origin: 'null' },
    { origin: `${origin}0` },
  ]) {
    assert.equal((await ask('/', undefined, headers)).status, 403);
    assert.equal((await ask('/orders?name=a.js', '', headers)).status, 403);
  }
});

test('it refuses bad requests', async () => {
  assert.equal((await ask('/Makefile')).status, 404);
  assert.equal((await ask('/orders?name=../a.js', '')).status, 400);
  assert.equal((await ask('/orders?name=a.js&node=new', '')).status, 400);
  assert.match((await run('', '&node=19')).problem, /Node 19 is not simulated/);
  assert.equal((await run(' '.repeat(256 * 1024))).orders.length, 1);
  assert.equal((await ask('/orders?name=a.js', '', { 'content-length': 256 * 1024 + 1 })).status, 413);
  assert.throws(() => loopsim('serve', '--port', new URL(server.address).port), /cannot listen.*\n.*--port 0/);
});

test('a script sees no real files', async () => {
  const paths = JSON.stringify([scratchFile('secret.txt', 'secret'), 'secret.txt']);
  const { orders } = await run(
    `for (const path of ${paths}) require('fs').readFile(path, (error) => console.log(error.code));`,
  );
  assert.equal(orders[0].out, 'ENOENT\nENOENT\n');
});

test('a script has caps on memory and time, and holds up no other', async () => {
  assert.match((await run('const all = []; for (;;) all.push(new Uint8Array(1 << 24));')).problem, /512 MiB/);
  const slow = "for (const text = 'a'.repeat(1e7); ; ) text.indexOf('b');";
  const [replaced, capped] = [run(slow, '&tab=1'), run(slow, '&tab=2')];
  await run('');
  assert.equal((await run('console.log(1)', '&tab=1')).orders[0].out, '1\n');
  assert.match((await replaced).problem, /stopped/);
  assert.match((await capped).problem, /10 seconds/);
});
