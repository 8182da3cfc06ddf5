// destroy() before the connection is made, and just after the system call.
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
const server = net.createServer((peer) => { watch('peer', peer); server.close(); }).listen(0, () => {
  const early = watch('early', net.connect(server.address().port, '127.0.0.1'));
  early.write('x', (error) => log('early write', error?.code));
  early.destroy();
  const late = watch('late', net.connect(server.address().port, '127.0.0.1'));
  late.end('y', (error) => log('late end', error?.code));
  process.nextTick(() => late.destroy(Object.assign(new Error('stop'), { code: 'STOP' })));
});
