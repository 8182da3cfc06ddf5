// A second listen() on a port fails in a tick, and can be tried again.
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
const first = net.createServer().listen(0, () => {
  const { port, address, family } = first.address();
  log(address, family);
  const second = net.createServer().listen(port, '127.0.0.1', () => { log('listening'); second.close(); });
  second.on('error', (error) => {
    log(error.message.replace(port, 'PORT'), Object.keys(error).join(), second.listening);
    first.close(() => second.listen(port));
  });
  second.once('close', () => second.close((error) => log(error.code)));
  (function hop(n) { process.nextTick(() => { log('hop', n); if (n < 4) hop(n + 1); }); })(1);
});
