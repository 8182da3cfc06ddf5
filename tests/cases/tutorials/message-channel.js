// Where does a message fall among the other queues?
const { port1, port2 } = new MessageChannel();
port2.onmessage = ({ data }) => { console.log('message', data); port2.close(); };
setTimeout(() => console.log('timeout'), 0);
setImmediate(() => console.log('immediate'));
port1.postMessage({ n: 1 });
queueMicrotask(() => console.log('microtask'));
console.log('sync');
