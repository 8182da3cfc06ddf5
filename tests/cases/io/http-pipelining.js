// Three requests in one packet are answered in order, although the first is the slowest.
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
    req.url == '/a' ? setImmediate(() => res.end('A')) : res.end(req.url);
  },
  () =>
    raw(
      'GET /a HTTP/1.1\r\nHost: a\r\n\r\nPOST /b HTTP/1.1\r\nHost: a\r\nContent-Length: 1\r\n\r\nxGET /c HTTP/1.1\r\nHost: a\r\nConnection: close\r\n\r\n',
    ).on('close', stop),
);
