// Both ends hand their socket over.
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
function ask(options, then) {
  const req = http.request({ host: '127.0.0.1', port, agent: false, ...options }, (res) => {
    log('response', res.statusCode);
    watch('client res', res).on('data', (data) => log(`client res data ${data}`));
    then?.(res);
  });
  return watch('client req', req);
}

serve(
  () => {},
  () => {
    server.on('upgrade', (q, k, h) => {
      watch('sreq', q);
      log('upgrade', '' + h, q.complete, k.readableFlowing);
      k.write('HTTP/1.1 101 S\r\nConnection: Upgrade\r\nUpgrade: x\r\n\r\nhi');
      k.pipe(k);
    });
    ask({ headers: { connection: 'upgrade', upgrade: 'x' } })
      .on('upgrade', (r, k, h) => {
        log('' + h, r.complete);
        k.on('data', (d) => log('echo ' + d))
          .on('close', stop)
          .end('yo');
      })
      .end();
  },
);
