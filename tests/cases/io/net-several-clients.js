// Three clients at once, each answered and ended by the server.
const net = require('net');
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
let closed = 0;
const server = net.createServer((peer) => peer.once('data', (name) => { log('request', String(name)); peer.end(name); }));
server.listen(0, '127.0.0.1', () => {
  for (const name of ['a', 'b', 'c']) {
    const client = watch(name, net.connect(server.address().port, '127.0.0.1'));
    client.on('close', () => { if (++closed === 3) server.close(() => log('server close')); }).write(name);
  }
});
