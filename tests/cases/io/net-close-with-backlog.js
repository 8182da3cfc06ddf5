// Closing a server resets the connections that it has not accepted.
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
const server = net.createServer(() => log('connection')).listen(0, '127.0.0.1', () => {
  watch('client', net.connect(server.address().port, '127.0.0.1'));
  process.nextTick(() => server.close(() => log('server close')));
});
