// The connection is lost before the head, and then in the body.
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
  (q, s) => (q.url == '/a' ? s.destroy() : s.write('a', () => setTimeout(() => s.destroy(), 50))),
  async () => {
    for (const p of 'ab')
      await fetch(`http://127.0.0.1:${port}/${p}`)
        .then((r) => r.text())
        .catch((e) => log(e.name, e.message, e.cause.code));
    server.closeAllConnections();
    stop();
  },
);
