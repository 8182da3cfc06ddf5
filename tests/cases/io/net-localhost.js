// A name costs a trip to the pool, for listen() and for connect().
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
const server = net.createServer((peer) => {
  console.log('connection', peer.remoteAddress, peer.remotePort === client.localPort);
  peer.end();
  server.close();
});
let client;
server.listen(0, 'localhost', () => {
  console.log('listening', server.address().address);
  client = net.connect(server.address().port, () => console.log('connect', client.remoteFamily, client.readyState));
  client.on('lookup', (error, address, family, host) => console.log('lookup', error, address, family, host));
  client.resume().on('close', () => console.log('close', client.remoteAddress));
  process.nextTick(() => console.log('tick', client.pending, client.readyState));
});
process.nextTick(() => console.log('first tick', server.listening));
