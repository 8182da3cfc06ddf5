// The client goes away in the middle of an upload.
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

let r;
serve(
  (req, res) => {
    req.on('data', () => r.destroy());
    res.on('close', stop);
  },
  () => {
    r = ask({ method: 'POST' });
    r.write('x');
  },
);
