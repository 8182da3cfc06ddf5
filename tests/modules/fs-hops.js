// How many promise jobs pass before an fs promise settles, where it needs no trip and so a script can count.
// Recorded on 20 24 26.
const fs = require('fs');
const fsp = fs.promises;

async function hops(label, start) {
  let settled = false;
  const note = () => (settled = true);
  const promise = start().then(note, note);
  let count = 0;
  for (; !settled && count < 30; count++) await null;
  console.log(label, settled ? count : 'a trip');
  await promise;
}

async function main() {
  for (const name of ['stat', 'open', 'readFile', 'mkdir', 'rm', 'readdir', 'truncate', 'opendir', 'unlink'])
    await hops(name, () => fsp[name](1.5));
  for (const name of ['writeFile', 'appendFile']) {
    await hops(`${name} path`, () => fsp[name](1.5, 'x'));
    await hops(`${name} data`, () => fsp[name]('f', 1.5));
  }
  await hops('aborted', () => fsp.readFile('f', { signal: AbortSignal.abort() }));
  const handle = await fsp.open('f', 'w+');
  await hops('empty read', () => handle.read(Buffer.alloc(1), 0, 0));
  await hops('empty write', () => handle.write(Buffer.alloc(0)));
  await hops('empty writev', () => handle.writev([]));
  await hops('empty writeFile', () => handle.writeFile(''));
  await hops('close', () => handle.close());
  await hops('close again', () => handle.close());
  for (const name of ['stat', 'read', 'write', 'readFile', 'writeFile'])
    await hops(`closed ${name}`, () => handle[name]('x'));
  fs.writeFileSync('g', '');
  const dir = await fsp.opendir('.');
  await hops('first entry', () => dir.read());
  await hops('second entry', () => dir.read());
  await dir.close();
}

main();
