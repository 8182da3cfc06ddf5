// What the page's tests and its picture share: Chromium, and the binary's two commands.
// CHROMIUM names the browser if it is not on PATH, and LOOPSIM the binary.
'use strict';
const { chromium } = require('playwright-core');
const { execFileSync, spawn } = require('node:child_process');
const { once } = require('node:events');
const { existsSync, mkdtempSync, rmSync, writeFileSync } = require('node:fs');
const { tmpdir } = require('node:os');
const { delimiter, join, resolve } = require('node:path');
const { pathToFileURL } = require('node:url');

const LOOPSIM = resolve(process.env.LOOPSIM ?? 'build/loopsim');
const BROWSERS = ['chromium', 'chromium-browser', 'google-chrome'];
const folder = mkdtempSync(join(tmpdir(), 'loopsim-page-'));
process.on('exit', () => rmSync(folder, { recursive: true }));
let pages = 0;

function launch() {
  const onPath = (process.env.PATH ?? '')
    .split(delimiter)
    .flatMap((place) => BROWSERS.map((name) => join(place, name)));
  const executablePath = process.env.CHROMIUM ?? onPath.find(existsSync);
  if (!executablePath) throw new Error('The tests of the page need Chromium: put it on PATH, or name it in CHROMIUM.');
  return chromium.launch({ executablePath });
}

/** Returns its path. @param {string} name @param {string | Buffer} text */
function scratchFile(name, text) {
  writeFileSync(join(folder, name), text);
  return join(folder, name);
}

/** @param {string[]} words */
const loopsim = (...words) => execFileSync(LOOPSIM, words, { encoding: 'utf8', maxBuffer: Infinity, stdio: 'pipe' });

/** Returns the page's address. @param {string} program @param {string[]} flags */
function view(program, ...flags) {
  const page = join(folder, `${++pages}.html`);
  loopsim('view', program, '-o', page, ...flags);
  return pathToFileURL(page).href;
}

/** The server runs in the scratch folder. */
async function serve() {
  const child = spawn(LOOPSIM, ['serve', '--port', '0'], { cwd: folder, stdio: ['ignore', 'pipe', 'inherit'] });
  const [line] = await once(child.stdout, 'data');
  const stop = async () => (child.kill(), (await once(child, 'exit'))[0]);
  return { address: /** @type {string} */ (String(line).match(/http:\S+/)?.[0]), stop };
}

/**
 * `troubles` collects errors and warnings, and requests to anywhere but the page's own place.
 * @param {import('playwright-core').Browser} browser @param {string} address
 * @param {import('playwright-core').BrowserContextOptions} [options]
 */
async function visit(browser, address, options) {
  const page = await browser.newPage({ viewport: { width: 1440, height: 900 }, ...options });
  /** @type {string[]} */
  const troubles = [];
  page.on('console', (message) => troubles.push(message.text()));
  page.on('pageerror', (error) => troubles.push(String(error.stack)));
  page.on('dialog', (dialog) => troubles.push(`dialog: ${dialog.message()}`));
  page.on('request', (request) => request.url().startsWith(address.split(/[?#]/)[0]) || troubles.push(request.url()));
  await page.goto(address);
  await page.waitForSelector('.order', { state: 'attached' });
  return { page, troubles };
}

module.exports = { launch, loopsim, scratchFile, serve, view, visit };
