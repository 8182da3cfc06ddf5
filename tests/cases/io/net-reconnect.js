// A refused socket can connect again.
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
const server = net.createServer((peer) => { peer.end('hi'); server.close(); }).listen(0, '127.0.0.1', () => {
  const { port } = server.address();
  server.close();
  const client = watch('client', net.connect(port, '127.0.0.1'));
  client.once('error', (error) => log(error.message.replace(port, 'PORT'), Object.keys(error).join()));
  client.once('close', () => server.listen(port, '127.0.0.1', () => client.connect(port, '127.0.0.1')));
});
