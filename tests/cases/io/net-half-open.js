// With allowHalfOpen a socket can answer after the other side's end.
const net = require('net');
let client, peer, waiting = 2;
const ready = () => { if (--waiting === 0) setImmediate(inCheckPhase); };
const server = net.createServer({ allowHalfOpen: true }, (socket) => { peer = socket; server.close(); ready(); });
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
  watch('client', client).end('question', () => log('end callback'));
  watch('peer', peer).on('end', () => setImmediate(() => { log(peer.readyState); peer.end('answer'); }));
}
