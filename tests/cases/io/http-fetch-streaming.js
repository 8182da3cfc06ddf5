// A body is read piece by piece.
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

let res;
serve(
  (q, s) => {
    res = s;
    s.write('a');
  },
  async () => {
    const r = await fetch(`http://127.0.0.1:${port}/a`);
    let n = 0;
    for await (const c of r.body) {
      log(c);
      n++ < 2 ? res.write('b') : res.end('');
    }
    server.closeAllConnections();
    stop();
  },
);
