// A WebSocket server and its client: text, binary, compression, ping and a clean close.
const { WebSocket, WebSocketServer } = require('ws');

const server = new WebSocketServer({ host: '127.0.0.1', port: 0, perMessageDeflate: true });
server.on('connection', (socket, request) => {
  console.log('connection to', request.url);
  socket.on('message', (data, isBinary) => socket.send(data, { binary: isBinary }));
});

server.on('listening', () => {
  const client = new WebSocket(`ws://127.0.0.1:${server.address().port}/chat`);
  const messages = ['something', new Float32Array(5), 'long '.repeat(1000)];
  const next = () => (messages.length ? client.send(messages.shift()) : client.ping('there?'));
  client.on('open', next);
  client.on('message', (data, isBinary) => {
    console.log('echo of', data.length, isBinary ? 'bytes' : 'characters');
    next();
  });
  client.on('pong', (data) => client.close(1000, `pong ${data}`));
  client.on('close', (code, reason) => server.close(() => console.log('closed', code, String(reason))));
});
