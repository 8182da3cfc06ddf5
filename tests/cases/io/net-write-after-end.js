// A write after end() fails in a tick and destroys the socket.
const net = require('net');
let client, peer, waiting = 2;
const ready = () => { if (--waiting === 0) setImmediate(inCheckPhase); };
const server = net.createServer((socket) => { peer = socket; server.close(); ready(); });
server.listen(0, '127.0.0.1', () => { client = net.connect(server.address().port, '127.0.0.1', ready); });
let marked = false;
function log(...words) {
  console.log(...words);
  if (!marked) setImmediate(() => { marked = false; console.log('-'); });
  marked = true;
}
function watch(name, socket) {
  for (const event of ['connect', 'ready', 'data', 'end', 'finish', 'drain', 'timeout', 'error', 'close']) {
    socket.on(event, (value) => log(name, event, value?.code ?? String(value ?? '')));
  }
  return socket;
}
function inCheckPhase() {
  watch('client', client);
  watch('peer', peer);
  client.end('a');
  log(client.write('b', (error) => log('write callback', error.code)));
  process.nextTick(() => log('tick'));
}
