// Answering twice.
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
  (q, s) => {
    s.end('a');
    log(s.write('b', (e) => log('cb', e.code)));
    s.end('c', (e) => log('cb2', e.code));
    s.end((e) => log('cb3', e && e.code));
    s.on('close', () => {
      s.write('d', (e) => log('cb4', e.code));
      s.end('e', (e) => log('cb5'));
      s.end((e) => log('cb6', e.code));
    });
    for (const f of [() => s.setHeader('a', 'b'), () => s.writeHead(200), () => s.removeHeader('a'), () => s.write(1)])
      try {
        f();
      } catch (e) {
        log(e.code, e.message);
      }
  },
  () => ask({}).on('close', stop).end(),
);
