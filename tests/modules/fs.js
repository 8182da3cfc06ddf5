// The forms of fs's arguments, its results and its errors.
const fs = require('fs');
const path = require('path');
const { pipeline } = require('stream/promises');
const { promisify } = require('util');

const fsp = fs.promises;
const home = fs.realpathSync(fs.mkdtempSync(path.join(require('os').tmpdir(), 'forms-')));
process.chdir(home);
process.umask(0o022);

async function show(label, action) {
  let value;
  try {
    value = await action();
  } catch (error) {
    value = `${error.name} ${error.code}: ${error.message}`;
  }
  console.log(label, typeof value === 'string' ? value.replaceAll(home, '~') : value);
}

const events = (stream, ...names) =>
  new Promise((resolve) => {
    const seen = [];
    for (const name of names)
      stream.on(name, (value) => seen.push(name === 'data' ? String(value) : (value?.code ?? name)));
    stream.on('close', () => resolve(seen.join(' ')));
  });

async function main() {
  fs.mkdirSync('tree/in/deep', { recursive: true });
  fs.mkdirSync('tree/other');
  for (const file of ['tree/a', 'tree/in/b', 'tree/in/deep/c', 'tree/other/d'])
    fs.writeFileSync(file, `${file}\r\n中文`);
  fs.symlinkSync('in/b', 'tree/link');

  for (const bad of [undefined, 1.5, {}, 'a\0b', '']) await show('path', () => fs.statSync(bad));
  await show('callback', () => fs.stat('tree'));
  await show('flags', () => fs.openSync('x', 'q'));
  await show('mode', () => fs.chmodSync('tree', 'rwx'));
  await show('encoding', () => fs.readFileSync('tree/a', 'klingon'));
  await show('data', () => fs.writeFileSync('x', 5));
  await show('fd', () => fs.closeSync('3'));
  await show('long', () => fs.statSync('n'.repeat(256)).size);
  await show('no entry', () => [fs.statSync('no', { throwIfNoEntry: false }), fs.existsSync('no'), fs.existsSync()]);
  await show('exists', () => promisify(fs.exists)('tree'));
  for (const encoding of [undefined, 'utf8', 'hex', 'latin1'])
    await show('read', () => fs.readFileSync(Buffer.from('tree/a'), encoding));
  await show('url', () => fsp.readFile(new URL(`file://${home}/tree/link`), { encoding: 'utf-8' }));
  await show('lone surrogate', () => (fs.writeFileSync('x', 'a\ud800'), fs.readFileSync('x')));
  await show(
    'views',
    () => (fs.writeFileSync('x', new Uint16Array([1, 2])), fs.appendFileSync('x', 'ff', 'hex'), fs.readFileSync('x')),
  );
  await show('large', async () => (await fsp.writeFile('x', 'ab'.repeat(600000)), (await fsp.readFile('x')).length));
  await show('null', () => (fs.writeFileSync('/dev/null', 'x'), fs.readFileSync('/dev/null', 'utf8')));
  await show('stdout', () => fs.writeSync(1, 'direct\n'));

  await show('first made', () => fs.mkdirSync('m/n/o', { recursive: true }));
  await show('first made', () => fsp.mkdir(`${home}/m/p/q/`, { recursive: true }));
  await show('none made', () => fsp.mkdir('m/n', { recursive: true }));
  await show('file in the way', () => fsp.mkdir('x/y/z', { recursive: true }));
  await show('file in its place', () => fs.mkdirSync('x', { recursive: true }));
  await show('mkdtemp', () => /^t-\w{6}$/.test(fs.mkdtempSync('t-')));
  await show('recursive', () => fs.readdirSync('tree', { recursive: true }));
  await show('recursive', () => fsp.readdir('tree', { recursive: true }));
  await show('recursive', () => promisify(fs.readdir)('tree', { recursive: true }));
  await show('types', () =>
    fs
      .readdirSync('tree', { withFileTypes: true })
      .map((e) => [e.name, e.parentPath, e.isFile(), e.isSymbolicLink()].join()),
  );
  await show('buffers', () => fs.readdirSync('tree/in', 'buffer'));
  for (const real of [fs.realpathSync, fs.realpathSync.native, fsp.realpath, promisify(fs.realpath)]) {
    await show('realpath', () => real('tree/other/../link'));
    await show('realpath', () => real('tree/no/no'));
  }
  await show('opendir', async () => {
    const names = [];
    const dir = await fsp.opendir('tree', { bufferSize: 3 });
    for await (const entry of dir) names.push(entry.name);
    return [names.sort(), await dir.read().catch((error) => error.code)];
  });
  await show('opendir', () => fsp.opendir('x'));

  await show(
    'times',
    () => (
      fs.utimesSync('x', 1.5, new Date(2000)),
      [fs.statSync('x').atimeMs, fs.statSync('x').mtime, fs.statSync('x', { bigint: true }).mtimeNs]
    ),
  );
  await show('fresh', () => Math.abs(Date.now() - fs.statSync('tree').mtimeMs) < 60000);
  await show('fields', () => [Object.keys(fs.statSync('tree')).join(), fs.statSync('x') instanceof fs.Stats]);

  await show('cp', () => fsp.cp('tree', 'copy'));
  await show('cp', () => fsp.cp('tree', 'tree/in/again', { recursive: true }));
  await show('cp', () => fsp.cp('tree/a', 'x', { force: false, errorOnExist: true }));
  await show('cp', () => fsp.cp('tree', 'x', { recursive: true }));
  await show('cp', () => fsp.cp('tree/a', 'm'));
  await show(
    'cp',
    async () => (
      await fsp.cp('tree', 'far/copy', { recursive: true, filter: async (from) => !from.endsWith('deep') }),
      fs.readdirSync('far', { recursive: true }).sort()
    ),
  );
  await show('cp link', () => fs.readlinkSync('far/copy/link'));
  await show(
    'cpSync',
    () => (fs.cpSync('tree/in', 'near', { recursive: true }), fs.readdirSync('near', { recursive: true })),
  );
  await show('rm', () => fsp.rm('far'));
  await show('rm', () => fsp.rm('no'));
  await show('rm', async () => [
    await fsp.rm('no', { force: true }),
    await fsp.rm('far', { recursive: true }),
    fs.existsSync('far'),
  ]);

  const handle = await fsp.open('h', 'w+');
  await show('write', () => handle.write('hello'));
  await show('writev', () => handle.writev([Buffer.from(' wor'), Buffer.from('ld')]));
  await show('read', () => handle.read(Buffer.alloc(4), { position: 1 }));
  await show('readv', () => handle.readv([Buffer.alloc(2), Buffer.alloc(3)], 6));
  await show('range', () => handle.read(Buffer.alloc(4), 2, 4));
  await show(
    'survives',
    async () => (
      fs.renameSync('x', 'h'),
      await handle.truncate(7),
      [(await handle.stat()).nlink, (await handle.stat()).size]
    ),
  );
  await show('closed', async () => (await handle.close(), await handle.close(), handle.fd));
  await show('closed', () => handle.stat());
  await show('chunks', async () => (await fsp.writeFile('x', ['a', Buffer.from('b')]), fs.readFileSync('x', 'utf8')));
  await show('aborted', () => fsp.readFile('x', { signal: AbortSignal.abort() }));
  await show('aborted later', () => {
    const controller = new AbortController();
    const reading = fsp.readFile('h', { signal: controller.signal });
    controller.abort();
    return reading;
  });

  await show('stream', () =>
    events(fs.createReadStream('tree/a', { start: 1, end: 5, highWaterMark: 2 }), 'open', 'ready', 'data', 'end'),
  );
  await show('stream', () => events(fs.createReadStream('no'), 'open', 'error', 'end'));
  await show('stream', () => events(fs.createReadStream('tree'), 'open', 'error', 'data'));
  await show('stream', () => events(fs.createWriteStream('no/no').end('x'), 'open', 'error', 'finish'));
  await show('destroyed', () => events(fs.createReadStream('x').destroy(), 'open', 'error', 'end'));
  await show('pipeline', async () => {
    const output = fs.createWriteStream('x', { flags: 'a' });
    for (const part of '123') output.write(part);
    await pipeline(fs.createReadStream('tree/a'), output);
    return [fs.readFileSync('x', 'utf8'), output.bytesWritten, output.path, output.pending];
  });
  await show('lines', async () => {
    const lines = [];
    for await (const line of (await fsp.open('tree/a')).readLines()) lines.push(line);
    return lines;
  });
  await show('chdir', () => process.chdir('no'));
  process.chdir('/');
  fs.rmSync(home, { recursive: true });
}

main();
