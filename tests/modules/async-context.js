// Recorded on 20 24.
// Which store each kind of callback sees.
const { AsyncLocalStorage, AsyncResource } = require('async_hooks');
const { EventEmitter, once } = require('events');
const fs = require('fs');
const http = require('http');
const net = require('net');
const { promisify } = require('util');

const storage = new AsyncLocalStorage();
const seen = {};
const note = (name) => (seen[name] = storage.getStore());
const sleep = promisify(setTimeout);
process.on('unhandledRejection', () => note('rejection'));
process.on('uncaughtException', () => note('throw'));
process.on('exit', () => console.log(Object.fromEntries(Object.entries(seen).sort()), storage.getStore()));

const gate = {};
gate.promise = new Promise((resolve) => (gate.open = resolve));
gate.promise.then(() => note('then, before any store'));
const emitter = new EventEmitter();
storage.run('a', async () => {
  setTimeout(note, 1, 'timeout');
  setImmediate(note, 'immediate');
  process.nextTick(note, 'tick');
  queueMicrotask(() => note('microtask'));
  fs.readFile(__filename, () => note('fs'));
  require('zlib').gzip('a', () => note('zlib'));
  gate.promise.then(() => note('then')).finally(() => note('finally'));
  emitter.on('x', () => note('listener')).on('x', AsyncResource.bind(() => note('bound listener')));
  storage.exit(() => setImmediate(note, 'exit'));
  new AsyncLocalStorage().run('other', () => setImmediate(note, 'inside another storage'));
  Promise.reject(new Error());
  setImmediate(() => { throw new Error(); });
  await gate.promise;
  note('await');
  await { then: (resolve) => resolve(note('thenable')) };
  await fs.promises.stat('.').then(() => Promise.reject(new Error())).catch(() => note('catch'));
  for await (const item of (async function* () { await sleep(1); yield note('generator'); })()) note(`for await ${item}`);
});
storage.run('b', () => setTimeout(() => [gate.open(), emitter.emit('x')], 2));
setImmediate(() => {
  storage.enterWith('entered');
  setImmediate(note, 'after enterWith');
});
setImmediate(note, 'beside enterWith');

async function sockets() {
  const server = net.createServer((socket) => {
    note('connection');
    socket.on('data', () => socket.end('b', note('server data') && 'utf8')).on('close', () => note('server close'));
  });
  await once(storage.run('server', () => server.listen(0, '127.0.0.1')), 'listening');
  const client = storage.run('client', () => net.connect(server.address().port, '127.0.0.1', () => note('connect')));
  client.on('data', () => note('client data')).on('close', () => note('client close'));
  storage.run('writer', () => client.write('a'));
  await once(client, 'close');
  server.close();
}

async function requests() {
  const server = http.createServer((req, res) => {
    note(`request ${req.url}`);
    storage.run('handler', async () => res.end(await sleep(1, 'b')));
  });
  await once(storage.run('http server', () => server.listen(0, '127.0.0.1')), 'listening');
  const options = { host: '127.0.0.1', port: server.address().port, agent: new http.Agent({ keepAlive: true, maxSockets: 1 }) };
  const get = (path) => new Promise((resolve) => http.get({ ...options, path }, (res) => {
    note(`response ${path}`);
    res.resume().on('end', () => resolve(note(`end ${path}`)));
  }));
  await Promise.all(['/1', '/2'].map((path) => storage.run(path, get, path)));
  await storage.run('fetch', async () => note(`fetch ${await (await fetch(`http://127.0.0.1:${options.port}/3`)).text()}`));
  server.close();
  server.closeAllConnections();
}
sockets().then(requests);
