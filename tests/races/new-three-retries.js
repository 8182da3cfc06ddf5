// A payment is tried three times, 6 ms each, and refunded if no try answered in time, although a
// late try still charges. Each try starts after the one before has timed out, so the fault needs
// three separate delays. FIXED=1 waits for the tries before it decides.
const assert = require('node:assert');
const fs = require('node:fs');

const FIXED = process.env.FIXED === '1';
const tries = [];

function answersInTime(promise) {
  return new Promise((resolve) => {
    const timer = setTimeout(resolve, 6, false);
    promise.then(() => {
      clearTimeout(timer);
      resolve(true);
    });
  });
}

async function pay() {
  while (tries.length < 3) {
    tries.push(fs.promises.mkdir('charges/order-7', { recursive: true }));
    if (await answersInTime(tries.at(-1))) return true;
  }
  if (!FIXED) return false;
  await Promise.all(tries);
  return true;
}

async function main() {
  fs.mkdirSync('charges');
  const paid = await pay();
  await Promise.all(tries);
  assert.strictEqual(paid, fs.existsSync('charges/order-7'), 'a charged order was refunded');
  console.log('ok');
}

main();
