// The page that `view` writes.
'use strict';
const assert = require('node:assert/strict');
const { after, before, test } = require('node:test');
const { launch, loopsim, scratchFile, view, visit } = require('./browser.js');

/** @typedef {import('playwright-core').Page} Page */

const INTERVIEW = scratchFile(
  'interview.js',
  `setTimeout(() => {
  console.log('timeout');
}, 0);
setImmediate(() => console.log('immediate'));
Promise.resolve().then(() => console.log('promise'));
process.nextTick(() => console.log('tick'));
// loopsim: expect always "tick" before "promise"
`,
);

/** @type {import('playwright-core').Browser} */
let browser;
before(async () => void (browser = await launch()));
after(() => browser.close());

/**
 * Every test also fails on anything in the console, and on any request.
 * @param {string} name @param {() => string} address @param {(page: Page) => Promise<void>} body
 * @param {import('playwright-core').BrowserContextOptions} [options]
 */
function testPage(name, address, body, options) {
  test(name, async () => {
    const { page, troubles } = await visit(browser, address(), { offline: true, ...options });
    await body(page);
    assert.deepEqual(troubles, []);
    await page.close();
  });
}

/** @param {Page} page @param {string} selector */
const texts = (page, selector) => page.locator(selector).allTextContents();
/** @param {Page} page @param {string} selector */
const text = async (page, selector) => (await texts(page, selector)).join('|');
/** @param {Page} page @param {string} spot */
const waiting = (page, spot) => texts(page, `[data-spot="${spot}"] .chip:not(.now) b`);
/** @param {Page} page */
const everything = (page) => page.locator('main').evaluate((main) => main.innerHTML);

testPage(
  'steps forwards, and back through the same states',
  () => view(INTERVIEW),
  async (page) => {
    const states = [await everything(page)];
    const headings = [];
    while ((await page.getAttribute('#next', 'aria-disabled')) === 'false') {
      await page.click('#next');
      states.push(await everything(page));
      headings.push(await page.locator('#heading').evaluate((heading) => heading.firstChild?.textContent));
    }
    assert.deepEqual(headings, [
      ...['timeout 1ms', 'immediate', 'then callback', 'nextTick callback'].map((label) => `Schedule: ${label}`),
      ...['Run: nextTick callback', 'Print: “tick”', 'Run: then callback', 'Print: “promise”'],
      ...['Run: immediate', 'Print: “immediate”', 'Sleep for 1 ms', 'Run: timeout 1ms', 'Print: “timeout”', 'The end'],
    ]);
    assert.equal(await text(page, '#output'), loopsim('run', INTERVIEW));
    for (const state of states.reverse().slice(1)) {
      await page.keyboard.press('ArrowLeft');
      assert.equal(await everything(page), state);
    }
  },
);

testPage(
  'shows the queues, the phase, the clock and both lines',
  () => `${view(INTERVIEW)}#step=5`,
  async (page) => {
    assert.deepEqual(await waiting(page, 'timers'), ['timeout 1ms']);
    assert.deepEqual(await waiting(page, 'immediates'), ['immediate']);
    assert.deepEqual(await waiting(page, 'promises'), ['then callback']);
    assert.deepEqual(await waiting(page, 'ticks'), ['nextTick callback']);
    await page.keyboard.press('End');
    await page.keyboard.press('ArrowLeft');
    assert.equal(await page.getAttribute('.phase[aria-current]', 'data-phase'), 'timers');
    assert.equal(await text(page, '#clock'), '1 ms');
    assert.equal(await page.getAttribute('.line.running', 'data-line'), '2');
    assert.equal(await page.getAttribute('.line.origin', 'data-line'), '1');
    await page.click('#cause');
    assert.match(await text(page, '#heading'), /^Schedule: timeout 1ms/);
  },
);

testPage(
  'switches orders, and keeps the place in the address',
  () => view(INTERVIEW),
  async (page) => {
    assert.deepEqual(await texts(page, '.order .name'), ['Order 1 no lag', 'Order 2 1 ms of lag']);
    await page.click('.order >> nth=1');
    await page.keyboard.press('End');
    assert.equal(await text(page, '#output'), 'tick\npromise\ntimeout\nimmediate\n');
    assert.match(await text(page, '#reason'), /1 ms/);
    await page.keyboard.press('Shift+ArrowLeft');
    await page.waitForURL(/#order=2&step=13$/);
    const state = await everything(page);
    await page.reload();
    assert.equal(await everything(page), state);
    await page.keyboard.press('[');
    await page.waitForURL(/#order=1&step=1$/);
    await page.evaluate(() => (location.hash = '#order=99&step=-4&mode=nonsense'));
    await page.waitForURL(/#order=2&step=1$/);
  },
);

testPage(
  'plays, and scrubs',
  () => view(INTERVIEW),
  async (page) => {
    await page.clock.install();
    await page.keyboard.press('Space');
    await page.clock.runFor(60000);
    assert.equal(await text(page, '#position'), 'Step 15 of 15');
    assert.equal(await text(page, '#play'), 'Play');
    await page.fill('#slider', '4');
    assert.equal(await text(page, '#position'), 'Step 4 of 15');
    await page.click('#track');
    assert.equal(await text(page, '#position'), 'Step 8 of 15');
  },
);

testPage(
  'compares two orders from where they part',
  () => `${view(INTERVIEW)}#mode=compare`,
  async (page) => {
    assert.match(await text(page, '#parting'), /first 9 steps/);
    assert.match(await text(page, '#left-side > :first-child'), /^Nothing is slow/);
    assert.match(await text(page, '#right-side > :first-child'), /stalled for 1 ms/);
    assert.deepEqual(await texts(page, '#left-side .output b'), ['Print: “immediate”', 'Print: “timeout”']);
    assert.deepEqual(await texts(page, '#right-side .output b'), ['Print: “timeout”', 'Print: “immediate”']);
    await page.click('#right-side .row >> nth=0');
    assert.match(await text(page, '#heading'), /^1 ms of lag/);
  },
);

testPage(
  'predicts',
  () => view(INTERVIEW),
  async (page) => {
    /** @param {string} line */
    const pick = async (line) => (await page.click(`#choices >> text="${line}"`), text(page, '#answer'));
    await page.click('[data-mode="predict"]');
    assert.doesNotMatch(await page.innerText('main'), /Order 1|expect always/);
    assert.match(await pick('promise'), /next: never\..*line 5.*waiting in the promise queue/);
    assert.match(await pick('tick'), /next: always\..*nextTick queue goes first/);
    await pick('promise');
    assert.match(await pick('immediate'), /sometimes, even with no lag/);
    await page.click('#undo');
    assert.match(await pick('timeout'), /only with 1 ms of lag/);
    assert.match(await pick('nothing more'), /never/);
    await pick('immediate');
    assert.match(await text(page, '#question'), /whole output/);
    assert.equal(await text(page, '#score'), '2 of 4 at the first try');
    await page.click('#answer .link');
    assert.equal(await text(page, '#output'), 'tick\npromise\ntimeout\nimmediate\n');
  },
);

testPage(
  'shows the threads, and what waits for one',
  () => `${view('scenarios/five-jobs-four-threads.loop')}#step=6`,
  async (page) => {
    assert.equal((await waiting(page, 'threads')).length, 4);
    assert.deepEqual(await waiting(page, 'backlog'), ['crypto.pbkdf2']);
    assert.equal(await text(page, '#threads'), '4 of 4 busy');
  },
);

const HOSTILE = '</script><img src=x onerror=alert(1)><!--<script>@DATA@ 中文';
const hostilePage = () => {
  const string = JSON.stringify(HOSTILE);
  const program = `const named = { [${string}]() { console.log(${string}); } };
setTimeout(named[${string}]);
setImmediate(() => { process.stdout.write(Buffer.from([0, 255, 10])); });
setTimeout(() => { throw new Error(${string}); }, 100);`;
  return view(scratchFile('<img src=x onerror=alert(1)>.js', program));
};

testPage("users' text stays text", hostilePage, async (page) => {
  assert.match(await page.title(), /<img src=x/);
  assert.ok((await text(page, '#source')).includes(HOSTILE));
  for (const mode of ['step', 'compare', 'predict']) {
    await page.click(`#modes [data-mode="${mode}"]`);
    for (let step = 0; mode === 'step' && step < 15; step++) await page.keyboard.press('ArrowRight');
    assert.ok((await page.innerText(mode === 'step' ? '#output' : `#${mode}`)).includes(HOSTILE));
  }
  await page.click('#choices >> text=onerror');
  assert.ok((await text(page, '#answer')).includes(HOSTILE));
  assert.equal(await page.locator('img').count(), 0);
});

for (const colorScheme of /** @type {const} */ (['light', 'dark'])) {
  const onPhone = async (/** @type {Page} */ page) => {
    const background = () => page.evaluate(() => getComputedStyle(document.documentElement).backgroundColor);
    const [own, other] = ['rgb(243, 244, 247)', 'rgb(18, 21, 27)'][colorScheme === 'light' ? 'slice' : 'toReversed']();
    assert.equal(await background(), own);
    await page.click('#dark');
    assert.equal(await background(), other);
    const next = await page.locator('#next').boundingBox();
    assert.ok(next && next.y + next.height <= 844);
    for (const mode of ['step', 'compare', 'predict']) {
      await page.click(`#modes [data-mode="${mode}"]`);
      assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 390);
      assert.doesNotMatch(
        await page.locator('body').ariaSnapshot(),
        /- (button|slider|combobox|img)(:|$| \[)/m,
        'a control has no name',
      );
    }
  };
  testPage(`fits a phone, ${colorScheme}`, hostilePage, onPhone, {
    viewport: { width: 390, height: 844 },
    colorScheme,
  });
}

const longPage = () => view(scratchFile('long.loop', 'jitter 0ms\nrepeat 40000 { immediate { log "x" } }\n'));

testPage('draws only a part of a long run', longPage, async (page) => {
  await page.fill('#slider', '40001');
  assert.equal(await text(page, '#position'), 'Step 40,001 of 120,002');
  assert.equal(await text(page, '[data-spot="immediates"] .more'), 'and 39,994 more');
  await page.keyboard.press('End');
  assert.ok((await page.locator('*').count()) < 1000);
});
