// A cache stores a value only once it has been loaded, so a request that arrives during the load
// starts a second one. FIXED=1 stores the promise of the value.
const assert = require('node:assert');
const fs = require('node:fs');
const { setTimeout: sleep } = require('node:timers/promises');

const FIXED = process.env.FIXED === '1';
const cache = new Map();
let loads = 0;

async function load(name) {
  loads++;
  return JSON.parse(await fs.promises.readFile(name, 'utf8'));
}

async function get(name) {
  if (!cache.has(name)) cache.set(name, FIXED ? load(name) : await load(name));
  return cache.get(name);
}

async function main() {
  fs.writeFileSync('prices.json', '{"tea":3}');
  const answers = await Promise.all([get('prices.json'), sleep(20).then(() => get('prices.json'))]);
  assert.deepStrictEqual(answers, [{ tea: 3 }, { tea: 3 }]);
  assert.strictEqual(loads, 1, 'the prices were loaded twice');
  console.log('ok');
}

main();
