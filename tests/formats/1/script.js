// loopsim: max-lag 2ms
// loopsim: expect always "immediate" before "got pong"
const fs = require('node:fs');
const net = require('node:net');

const start = Date.now();
setTimeout(() => console.log(Date.now() - start < 2 ? 'early' : 'timeout'), 2);
setImmediate(() => console.log('immediate'));
fs.writeFile('note.txt', 'text', () => {});
fs.promises.readFile('note.txt', 'utf8').then((text) => console.log(`read "${text}"`), (error) => console.log(error.code));
const server = net.createServer((socket) => socket.end('pong')).listen(8000, '127.0.0.1', () => {
  net.connect(8000, '127.0.0.1').on('data', (data) => console.log(`got ${data}`)).on('close', () => server.close());
});
