// Past maxConnections a connection is dropped.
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
const server = net.createServer((peer) => { log('connection'); server.on('drop', () => peer.end()); });
server.maxConnections = 1;
server.on('drop', (who) => {
  log('drop', who.remoteAddress, who.localFamily);
  server.getConnections((error, count) => log('connections', count)).close(() => log('server close'));
});
server.listen(0, () => { for (const name of ['a', 'b']) watch(name, net.connect(server.address().port, '127.0.0.1')); });
