// A writer that respects 'drain'.
const http = require('http');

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

serve(
  (q, s) => {
    let i = 0;
    (function go() {
      while (i++ < 10) if (!s.write('x'.repeat(20000))) return (log('full', i), s.once('drain', go));
      s.end();
    })();
  },
  () => http.get({ host: '127.0.0.1', port, agent: false }, (r) => r.resume().on('end', stop)),
);
