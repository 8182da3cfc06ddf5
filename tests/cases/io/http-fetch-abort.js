// An abort rejects the fetch and closes the connection.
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

const c = new AbortController();
serve(
  (q, s) => {
    c.abort();
    s.on('close', () => {
      server.closeAllConnections();
      stop();
    });
  },
  async () => {
    await fetch(`http://127.0.0.1:${port}/a`, { signal: c.signal }).catch((e) => log(e.name, e.message));
  },
);
