// Events with acknowledgements and rooms, over long polling and then a WebSocket.
const { createServer } = require('http');
const { Server } = require('socket.io');
const { io: connect } = require('socket.io-client');

const server = createServer();
const io = new Server(server);
io.on('connection', (socket) => {
  socket.join('lobby');
  socket.on('add', (a, b, reply) => reply(a + b));
  socket.on('shout', (text) => io.to('lobby').emit('news', text.toUpperCase(), Buffer.from([1, 2])));
});

server.listen(0, '127.0.0.1', () => {
  const client = connect(`http://127.0.0.1:${server.address().port}`);
  client.io.engine.once('upgrade', async (transport) => {
    console.log(transport.name, await client.emitWithAck('add', 2, 3));
    client.emit('shout', 'hello');
  });
  client.on('disconnect', (reason) => console.log(reason));
  client.on('news', (...news) => {
    console.log(news);
    client.close();
    io.close(() => console.log('closed'));
  });
});
