// Chunked bodies both ways, with write callbacks and a trailer.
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
    log(heads(req));
    req
      .on('data', (d) => log('got ' + d))
      .on('end', () => {
        res.write('a', () => log('wcb'));
        res.write(Buffer.from('b'));
        res.addTrailers({ x: '1' });
        res.end('c', () => log('ecb'));
      });
  },
  () => {
    const r = ask({ method: 'POST' }, (res) =>
      res.on('end', () => {
        log(heads(res), res.trailers, res.rawTrailers);
        stop();
      }),
    );
    r.write('one', () => log('cw'));
    r.write('two');
    r.end(() => log('cend'));
  },
);
