// Three seeded fs calls at once. With ALL=1 it makes them one by one in every order instead, and prints
// each line that a search of the concurrent calls must find.
const fs = require('fs');

let state = Number(process.env.SEED) * 7919;
const pick = (...choices) => choices[((state = (Math.imul(state, 1103515245) + 12345) >>> 0) >>> 8) % choices.length];
const path = () => pick('f', 'f', 'n', 'n', 'd', 'd/g', 'n/g', 'l');

const FD = Symbol('descriptor');
const calls = [0, 1, 2].map((index) =>
  pick(
    ['mkdir', path()],
    ['rmdir', path()],
    ['unlink', path()],
    ['rename', path(), path()],
    ['rename', 'f', 'n'],
    ['link', 'f', path()],
    ['symlink', 'd', 'n'],
    ['stat', path()],
    ['readdir', pick('.', 'd')],
    ['chmod', path(), 0o500],
    ['open', path(), pick('w', 'wx', 'r')],
    ['open', 'n', 'w'],
    ['write', FD, `${index}`],
    ['fstat', FD],
    ['ftruncate', FD, 1],
  ),
);

function layOut(folder) {
  fs.mkdirSync(`${folder}/d`, { recursive: true });
  process.chdir(folder);
  fs.writeFileSync('f', 'abc');
  fs.symlinkSync('f', 'l');
  const fd = fs.openSync('f', 'r+');
  return [fd, calls.map((call) => call.map((arg) => (arg === FD ? fd : arg)))];
}

const summary = (value) =>
  value instanceof fs.Stats ? `${value.mode},${value.size},${value.nlink}` : Array.isArray(value) ? value.join() : 'ok';

function finalState(fd) {
  const content = Buffer.alloc(4, '.');
  fs.readSync(fd, content, 0, 4, 0);
  return `${content.toString('hex')}:${fs.readdirSync('.').map((name) => name + summary(fs.lstatSync(name)))}`;
}

const line = (order, results, final) => `${order.join('')}:${results.join(';')}:${final}.`;
const ORDERS = ['012', '021', '102', '120', '201', '210'].map((order) => [...order]);

if (process.env.ALL) {
  const lines = new Set();
  for (const effects of ORDERS) {
    const [fd, ready] = layOut(`/tmp/order-${effects.join('')}`);
    const results = [];
    for (const index of effects) {
      const [name, ...args] = ready[index];
      try {
        results[index] = summary(fs[`${name}Sync`](...args));
      } catch (error) {
        results[index] = error.code;
      }
    }
    for (const callbacks of ORDERS) lines.add(line(callbacks, results, finalState(fd)));
  }
  for (const each of lines) console.log(each);
} else {
  const [fd, ready] = layOut('/tmp/order');
  const [order, results] = [[], []];
  ready.forEach(([name, ...args], index) =>
    fs[name](...args, (error, value) => {
      results[index] = error?.code ?? summary(value);
      if (order.push(index) === calls.length) console.log(line(order, results, finalState(fd)));
    }),
  );
}
