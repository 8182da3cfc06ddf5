// Messages wait until a port is listened to, and only a listener holds the loop.
const { port1, port2 } = new MessageChannel();
const sent = { n: 1 };
port1.postMessage(sent);
sent.n = 2;
port1.postMessage(sent);
console.log(port2.hasRef());
setTimeout(() => {
  port2.once('message', (value) => {
    console.log('once', value);
    setImmediate(() => {
      port2.onmessage = ({ data, type }) => {
        console.log(type, data, port2.hasRef());
        port2.unref();
      };
    });
  });
  setImmediate(console.log, 'immediate');
}, 5);
