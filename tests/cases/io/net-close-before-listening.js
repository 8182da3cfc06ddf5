// From Node 22, close() calls off a listen() that has not yet bound.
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
const server = net.createServer().listen(0, '127.0.0.1', () => { log('listening'); server.close(); });
server.on('close', () => log('close')).close((error) => log('callback', error?.code));
