// Measures the figures of docs/page.md: `make bench-page`.
'use strict';
const { statSync } = require('node:fs');
const { launch, scratchFile, serve, view, visit } = require('./browser.js');

const ROUNDS = 15;
const LONG_PROGRAMS = {
  'a chain of immediates': 'let n = 0;\n(function next() {\n  if (++n <= 50000) setImmediate(next);\n})();\n',
  'timers that all wait at once, and print':
    'for (let n = 0; n < 33400; n++) {\n  setTimeout(() => console.log(n), n % 1000);\n}\n',
};
const THIRTY_LINES = `const fs = require('fs');
const { setTimeout: sleep } = require('timers/promises');

async function job(name, ms) {
  console.log(name, 'starts');
  await sleep(ms);
  console.log(name, 'ends');
}

setTimeout(() => {
  console.log('timeout');
  process.nextTick(() => console.log('tick in timeout'));
}, 0);

setImmediate(() => {
  console.log('immediate');
  Promise.resolve().then(() => console.log('promise in immediate'));
});

fs.readFile(__filename, () => {
  console.log('read');
  setImmediate(() => console.log('immediate after read'));
});

Promise.all([job('a', 5), job('b', 10)]).then(() => {
  console.log('both');
});

process.nextTick(() => console.log('tick'));
console.log('edit 0');`;

/** @param {number[]} times */
function spread(times) {
  times.sort((a, b) => a - b);
  return `median ${times[times.length >> 1].toFixed(0)} ms, worst ${times[times.length - 1].toFixed(0)} ms`;
}

/** Each time runs until the frame after it is painted. @param {import('playwright-core').Browser} browser */
async function longPages(browser) {
  for (const [name, text] of Object.entries(LONG_PROGRAMS)) {
    const address = view(scratchFile('long.js', text), '--jitter', '0');
    const [opens, steps] = /** @type {number[][]} */ ([[], []]);
    let position;
    for (let round = 0; round < 5; round++) {
      const { page } = await visit(browser, `${address}#step=75000`);
      const times = await page.evaluate(async (rounds) => {
        const painted = () =>
          new Promise((done) => requestAnimationFrame(() => setTimeout(() => done(performance.now()))));
        const marks = [await painted()];
        for (let step = 0; step < rounds; step++) {
          document.getElementById(step % 3 ? 'next' : 'back')?.click();
          marks.push(await painted());
        }
        return marks.map((mark, at) => mark - (marks[at - 1] ?? 0));
      }, ROUNDS);
      opens.push(times[0]);
      steps.push(...times.slice(1));
      position = await page.textContent('#position');
      await page.close();
    }
    const megabytes = (statSync(new URL(address)).size / 1e6).toFixed(1);
    console.log(
      `${name} (${position?.split(' of ')[1]} steps, ${megabytes} MB): opens in ${spread(opens)}; a step takes ${spread(steps)}`,
    );
  }
}

/** From the key's event to the frame that shows the new orders. @param {import('playwright-core').Browser} browser */
async function edits(browser) {
  const server = await serve();
  const { page } = await visit(browser, server.address);
  await page.fill('.cm-content', THIRTY_LINES);
  await page.press('.cm-content', 'Control+End');
  for (let left = 0; left < "');".length; left++) await page.keyboard.press('ArrowLeft');
  const times = [];
  for (let round = 0; round < ROUNDS; round++) {
    await page.waitForSelector('#status', { state: 'hidden' });
    const watch = await page.evaluateHandle(() => ({
      time: new Promise((done) => {
        let pressed = 0;
        addEventListener('keydown', (event) => (pressed = event.timeStamp), { once: true });
        const painted = () => requestAnimationFrame(() => setTimeout(() => done(performance.now() - pressed)));
        new MutationObserver(painted).observe(/** @type {Node} */ (document.getElementById('orders')), {
          childList: true,
        });
      }),
    }));
    await page.keyboard.press(String(round % 10));
    times.push(await watch.evaluate(({ time }) => time));
  }
  console.log(
    `an edit to ${THIRTY_LINES.split('\n').length} lines: ${spread(times)} (${await page.textContent('#summary')})`,
  );
  await server.stop();
}

async function main() {
  const browser = await launch();
  await longPages(browser);
  await edits(browser);
  await browser.close();
}

main();
