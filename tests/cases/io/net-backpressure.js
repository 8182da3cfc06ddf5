// A reader that is paused holds a writer up, and 'drain' waits for it.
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
  const chunk = Buffer.alloc(1 << 20);
  let sent = 0, got = 0;
  (function pump() {
    while (sent < 6) {
      sent++;
      if (!client.write(chunk)) return client.once('drain', pump);
    }
    client.end(() => console.log('all sent'));
  })();
  setTimeout(() => {
    console.log('held up', sent < 6);
    peer.on('data', (bytes) => { got += bytes.length; }).on('end', () => console.log('got', got, peer.bytesRead));
    client.resume().on('close', () => console.log('close', client.bytesWritten));
  }, 20);
}
