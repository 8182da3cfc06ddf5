// What a client makes of malformed and unusual responses.
const http = require('http');
const net = require('net');

const log = console.log;
const EVENTS = ['socket', 'finish', 'drain', 'continue', 'timeout', 'aborted', 'error', 'end', 'close'];
function watch(name, emitter, events = EVENTS) {
  for (const event of events) emitter.on(event, (e) => log(name, event === 'error' ? `error ${e.code}` : event));
  return emitter;
}
let port;
function ask(options, then) {
  const req = http.request({ host: '127.0.0.1', port, agent: false, ...options }, (res) => {
    log('response', res.statusCode);
    watch('client res', res).on('data', (data) => log(`client res data ${data}`));
    then?.(res);
  });
  return watch('client req', req);
}

const bad = [
  'hello',
  'HTTP/1.1 20 OK\r\n\r\n',
  'HTTP/1.1 200 OK\r\nContent-Length: 5\r\n\r\nab',
  'HTTP/1.1 200 OK\r\n\r\nuntil eof',
  'HTTP/1.1 200 OK\r\nContent-Length: 1\r\n\r\nabc',
  'HTTP/1.1 200\r\nA b: 1\r\n\r\n',
  'HTTP/1.1 200 OK\r\nCon',
  'HTTP/1.1 200 OK\r\nContent-Length: 0\r\n\r\nHTTP/1.1 200 OK\r\nContent-Length: 0\r\n\r\n',
  'HTTP/1.1 304 X\r\nContent-Length: 3\r\n\r\n',
  'HTTP/1.1 200 OK\r\nTransfer-Encoding: chunked\r\n\r\n1\r\na\r\nq',
  'HTTP/1.1 101 S\r\nConnection: upgrade\r\nUpgrade: x\r\n\r\n',
  'HTTP/1.1 020 OK\r\nContent-Length: 1\r\n\r\na',
  'HTTP/1.1 0200 OK\r\n\r\n',
  'HTTP/1.1 1000 OK\r\n\r\n',
  'HTTP/1.1 200\tOK\r\n\r\n',
  'HTTP/1.1 200 OK\r\nTransfer-Encoding: chunked\r\n\r\n1\r\naXY0\r\n\r\n',
  'HTTP/1.1 200 OK\r\nTransfer-Encoding: chunked\r\n\r\n1\r\na\n0\r\n\r\n',
  'HTTP/1.1 200 OK\r\nConnection: close\r\nContent-Length: 0\r\n\r\nmore',
];
let t;
const s = net
  .createServer((k) => k.on('error', () => {}).once('data', () => k.end(t)))
  .listen(0, '127.0.0.1', function next() {
    port = s.address().port;
    t = bad.shift();
    if (!t) return s.close();
    log(JSON.stringify(t));
    ask({})
      .on('close', () => setImmediate(next))
      .end();
  });
