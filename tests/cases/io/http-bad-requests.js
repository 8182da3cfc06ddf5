// What 'clientError' is told about malformed requests.
const http = require('http');
const net = require('net');

const log = console.log;

const bad = [
  'hello\r\n\r\n',
  'GET / HTTP/1.1\r\nHost a\r\n\r\n',
  'GET /a b HTTP/1.1\r\n\r\n',
  'GET / HTTP/9.1\r\n\r\n',
  'GET a HTTP/1.1\r\n\r\n',
  'GET / HTTP/1.1\nHost: a\n\n',
  'GET / HTTP/1.1\r\nHost: a\n\r\n',
  'POST / HTTP/1.1\r\nContent-Length: x\r\n\r\n',
  'POST / HTTP/1.1\r\nContent-Length: 1\r\nContent-Length: 1\r\n\r\n',
  'POST / HTTP/1.1\r\nContent-Length: 1\r\nTransfer-Encoding: chunked\r\n\r\n',
  'POST / HTTP/1.1\r\nTransfer-Encoding: chunked\r\nContent-Length: 1\r\n\r\n',
  'POST / HTTP/1.1\r\nHost: a\r\nTransfer-Encoding: chunked\r\n\r\nz\r\n',
  'POST / HTTP/1.1\r\nHost: a\r\nTransfer-Encoding: chunked\r\n\r\n1\r\nabc\r\n',
  'POST / HTTP/1.1\r\nHost: a\r\nTransfer-Encoding: gzip\r\n\r\n',
  'GET / HTTP/1.1\r\nA: ' + 'x'.repeat(17000) + '\r\n\r\n',
  'GET / HTTP/1.1\r\nHo',
  'GET / HTTP/1.1\r\nA: \x01\r\n\r\n',
  'GET / HTTP/1.1\r\nHost: a\r\nConnection: close\r\n\r\nGET / HTTP/1.1\r\nHost: a\r\n\r\n',
  'POST / HTTP/1.1\r\nHost: a\r\nContent-Length: 1\r\n\r\nabc',
];
const s = http
  .createServer((q) => log('request'))
  .on('clientError', (e, k) => {
    log(e.code, e.message);
    k.destroy();
  })
  .listen(0, '127.0.0.1', function next() {
    const t = bad.shift();
    if (!t) return s.close();
    log(JSON.stringify(t.slice(0, 70)));
    net
      .connect(s.address().port, '127.0.0.1')
      .on('error', () => {})
      .on('close', next)
      .resume()
      .end(t);
  });
