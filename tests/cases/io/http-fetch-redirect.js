// fetch repeats a POST after a 307.
const http = require('http');

const log = console.log;
let server, port;
function serve(handler, then, options = {}) {
  server = http.createServer(options, (req, res) => {
    log('request', req.url);
    handler(req, res);
  });
  server.listen(0, '127.0.0.1', () => {
    port = server.address().port;
    then();
  });
}
const stop = () => server.close(() => log('closed'));

serve(
  (q, s) => (q.url == '/a' ? s.writeHead(307, { location: '/b' }).end() : q.pipe(s)),
  async () => {
    const r = await fetch(`http://127.0.0.1:${port}/a`, { method: 'POST', body: 'hi' });
    log(r.redirected, await r.text());
    server.closeAllConnections();
    stop();
  },
);
