// Seeded sequences of fs calls on a few names, in all three styles: every result and error is Node's.
// --env VERBOSE=1 prints each call, and --env SEEDS=N goes further.
const fs = require('fs');
const { createHash } = require('crypto');
const { promisify } = require('util');

// Permissions do not bind root.
if (process.getuid() === 0) {
  process.setgid(1000);
  process.setuid(1000);
}
const SEEDS = Number(process.env.SEEDS ?? 24);
const CALLS_PER_SEED = 150;

let state;
const below = (count) => ((state = (Math.imul(state, 1103515245) + 12345) >>> 0), (state >>> 8) % count);
const pick = (...choices) => choices[below(choices.length)];
const name = () => pick('a', 'b', 'c', 'é');
const path = () =>
  pick(
    name(),
    name(),
    name(),
    `${name()}/${name()}`,
    `${name()}/${name()}`,
    `${name()}/`,
    `${name()}/.`,
    `${name()}/${name()}/..`,
    `./${name()}//${name()}`,
  );
const text = () => 'xyz'[below(3)].repeat(pick(0, 1, 5, 300));

let open;
const fd = () => (open.length > 0 ? pick(...open) : 999);
const CALLS = [
  () => ['mkdir', path()],
  () => ['mkdir', name()],
  () => ['mkdir', `${name()}/${name()}`, { recursive: true }],
  () => ['rmdir', path()],
  () => ['unlink', path()],
  () => ['rename', path(), path()],
  () => ['link', path(), path()],
  () => ['symlink', pick(name(), `${name()}/${name()}`, '.'), path()],
  () => ['readlink', path()],
  () => ['writeFile', path(), text(), { flag: pick('w', 'w', 'wx', 'a', 'r+') }],
  () => ['appendFile', path(), text()],
  () => ['readFile', path(), 'utf8'],
  () => ['copyFile', path(), path(), pick(0, 0, 1)],
  () => ['truncate', path(), pick(0, 3, 400)],
  () => ['readdir', pick(path(), '.')],
  () => [pick('stat', 'lstat'), path()],
  () => ['access', path(), below(8)],
  () => ['chmod', pick(name(), `${name()}/${name()}`), pick(0o755, 0o755, 0o700, 0o555, 0o300)],
  () => ['open', path(), pick('r', 'r+', 'w', 'w+', 'a', 'a+', 'wx')],
  () => ['write', fd(), text(), pick(null, null, 2, 600)],
  () => ['read', fd(), Buffer.alloc(8, '.'), 1, 6, pick(null, 0, 3)],
  () => ['ftruncate', fd(), pick(0, 2, 270)],
  () => ['fstat', fd()],
  () => ['close', open.length > 0 ? open.splice(below(open.length), 1)[0] : 999],
];

function show(call, args, value) {
  if (call === 'open') return void open.push(value);
  if (call === 'mkdir') return typeof value;
  if (call === 'read') return [value.bytesRead ?? value, args[1].toString()];
  if (call === 'write') return value.bytesWritten ?? value;
  if (call.endsWith('stat')) return value.isDirectory() ? value.mode : [value.mode, value.size, value.nlink];
  return value;
}

async function attempt(style, [call, ...args]) {
  const hasPromise = style === 2 && typeof args[0] === 'string' && call !== 'open';
  try {
    const action = style === 0 ? fs[`${call}Sync`] : hasPromise ? fs.promises[call] : promisify(fs[call]);
    return show(call, args, await action(...args));
  } catch (error) {
    return call === 'mkdir' && args[1]
      ? error.code
      : [error.message, error.errno, error.syscall, error.path, error.dest];
  }
}

async function main() {
  process.umask(0o022);
  const home = fs.mkdtempSync('/tmp/random-');
  for (let seed = 1; seed <= SEEDS; seed++) {
    [state, open] = [seed, []];
    fs.mkdirSync(`${home}/${seed}/1/2/3`, { recursive: true });
    process.chdir(`${home}/${seed}/1/2/3`);
    const log = createHash('sha1');
    for (let i = 0; i < CALLS_PER_SEED; i++) {
      const [style, call] = [below(3), pick(...CALLS)()];
      const line = JSON.stringify([
        style,
        call.map((arg, at) => (at === 1 && typeof arg === 'number' ? 'fd' : String(arg).slice(0, 12))),
        await attempt(style, call),
      ]);
      if (process.env.VERBOSE) console.log(seed, line.slice(0, 300));
      log.update(line);
    }
    for (const left of open) fs.closeSync(left);
    console.log(seed, log.digest('hex'));
  }
}

main();
