// A shipper lists a folder and reads each log, while a timer rotates one of them. The rename can
// land between the listing and the read. FIXED=1 rotates only after the shipment.
const assert = require('node:assert');
const fs = require('node:fs');
const { setTimeout: sleep } = require('node:timers/promises');

const FIXED = process.env.FIXED === '1';

async function ship() {
  const texts = [];
  for (const name of (await fs.promises.readdir('logs')).sort()) {
    texts.push(await fs.promises.readFile(`logs/${name}`, 'utf8').catch(() => ''));
  }
  return texts.join('');
}

async function rotate(shipment) {
  await sleep(20);
  if (FIXED) await shipment;
  await fs.promises.rename('logs/error.log', 'logs/error.log.1');
}

async function main() {
  fs.mkdirSync('logs');
  fs.writeFileSync('logs/access.log', 'GET /\n');
  fs.writeFileSync('logs/error.log', 'disk full\n');
  const shipment = ship();
  const [shipped] = await Promise.all([shipment, rotate(shipment)]);
  assert.strictEqual(shipped, 'GET /\ndisk full\n', 'a log was not shipped');
  console.log('ok');
}

main();
