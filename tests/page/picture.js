// Takes the README's picture: node picture.js OUTPUT.
'use strict';
const { launch, view, visit } = require('./browser.js');

async function main() {
  const browser = await launch();
  const { page } = await visit(browser, `${view('scenarios/interview.js')}#order=2&step=7`, { colorScheme: 'light' });
  await page.locator('body').screenshot({ path: process.argv[2] });
  await browser.close();
}

main();
