// server.close() waits for a connection that was busy at the time, even once it is idle.
const http = require('http');

const log = console.log;
const EVENTS = ['socket', 'finish', 'drain', 'continue', 'timeout', 'aborted', 'error', 'end', 'close'];
function watch(name, emitter, events = EVENTS) {
  for (const event of events) emitter.on(event, (e) => log(name, event === 'error' ? `error ${e.code}` : event));
  return emitter;
}
const heads = (message) => Object.keys(message.headers).join(' ');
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
  (req, res) => {
    stop();
    setImmediate(() => res.end('x'));
  },
  () => {
    const agent = new http.Agent({ keepAlive: true });
    ask({ agent }, (r) => {
      log(heads(r));
      setTimeout(() => {
        log('t');
        server.closeIdleConnections();
      }, 50);
    }).end();
  },
);
