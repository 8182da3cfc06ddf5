// A form, a stream and no body at all.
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
  (q, s) => q.pipe(s.setHeader('content-type', q.headers['content-type'] ?? 'a/b')),
  async () => {
    const u = `http://127.0.0.1:${port}/a`;
    const f = new FormData();
    f.set('a', '1');
    f.set('f', new Blob(['xy']), 'n.txt');
    const g = await (await fetch(u, { method: 'POST', body: f })).formData();
    log(g.get('a'), await g.get('f').text());
    log(
      await (
        await fetch(u, { method: 'POST', duplex: 'half', body: require('stream').Readable.from(['a', 'b']) })
      ).text(),
    );
    log((await fetch(u, { method: 'HEAD' })).body);
    server.closeAllConnections();
    stop();
  },
);
