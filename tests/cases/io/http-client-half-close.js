// A client that ends its side loses the answer.
const http = require('http');
const net = require('net');

const log = console.log;
const EVENTS = ['socket', 'finish', 'drain', 'continue', 'timeout', 'aborted', 'error', 'end', 'close'];
function watch(name, emitter, events = EVENTS) {
  for (const event of events) emitter.on(event, (e) => log(name, event === 'error' ? `error ${e.code}` : event));
  return emitter;
}
let server, port;
function serve(handler, then, options = {}) {
  server = http.createServer(options, (req, res) => {
    log('request', req.url);
    watch('server req', req);
    watch('server res', res);
    handler(req, res);
  });
  server.listen(0, '127.0.0.1', () => {
    port = server.address().port;
    then();
  });
}
const stop = () => server.close(() => log('closed'));
function raw(text) {
  const socket = watch('socket', net.connect(port, '127.0.0.1'), ['end', 'error', 'close']);
  socket.on('data', (data) => log(JSON.stringify(String(data).replace(/Date: .*GMT/g, 'Date')))).write(text);
  return socket;
}

serve(
  (req, res) => {
    setTimeout(() => {
      log(res.write('a', (e) => log('cb', e && e.code)));
      res.end('x');
      stop();
    }, 50);
  },
  () => raw('GET /a HTTP/1.1\r\nHost: a\r\n\r\n').end(),
);
