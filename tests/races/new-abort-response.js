// A client aborts an order that has had no answer 20 ms after it was sent, and takes it as not
// placed. The server may have stored it all the same. FIXED=1 counts such an order as unknown.
const assert = require('node:assert');
const fs = require('node:fs');
const http = require('node:http');

const FIXED = process.env.FIXED === '1';
let belief = 'unknown';

const server = http.createServer((request, response) => {
  fs.writeFile('order.txt', request.url, (err) => {
    assert.ifError(err);
    response.end('placed');
  });
});

server.listen(0, '127.0.0.1', () => {
  const controller = new AbortController();
  const { port } = server.address();
  const options = { host: '127.0.0.1', port, path: '/tea', agent: false, signal: controller.signal };
  const request = http.get(options, (response) => {
    belief = 'placed';
    response.resume();
  });
  let timer;
  request.on('finish', () => (timer = setTimeout(() => controller.abort(), 20)));
  request.on('error', (err) => {
    assert.strictEqual(err.name, 'AbortError');
    if (!FIXED && belief === 'unknown') belief = 'not placed';
  });
  request.on('close', () => {
    clearTimeout(timer);
    server.close();
  });
});

process.once('beforeExit', () => {
  const truth = fs.existsSync('order.txt') ? 'placed' : 'not placed';
  if (belief !== 'unknown') assert.strictEqual(belief, truth, 'client and server disagree');
  console.log('ok');
});
