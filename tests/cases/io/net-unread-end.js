// A socket that nobody reads emits 'end' only if no data waits, and does not keep the loop alive.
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
  for (const [name, socket] of [['client', client], ['peer', peer]]) {
    for (const event of ['end', 'finish', 'close']) socket.on(event, () => log(name, event));
  }
  client.write('unread');
  client.end();
  peer.end();
  process.on('exit', () => console.log('exit', peer.readableLength));
}
