const sleep = require('util').promisify(setTimeout);
const square = async (n) => { await sleep(100 - n * 20); return n * n; };

async function main() {
  [1, 2, 3].forEach(async (n) => console.log('forEach', await square(n)));
  console.log('after forEach');
  for (const n of [1, 2, 3]) console.log('for of', await square(n));
  console.log([1, 2].map(square));
  console.log([1, 2, 3].filter(async (n) => n > 5));
  console.log(await [1, 2, 3].reduce(async (sum, n) => (await sum) + (await square(n)), 0));
}
main().finally(() => console.log('done'));
