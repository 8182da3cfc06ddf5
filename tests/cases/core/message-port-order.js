// Ports are served in the order of their making, and a port takes what its own listener posts in the same turn.
const early = new MessageChannel();
const late = new MessageChannel();
late.port2.on('message', (n) => {
  console.log('late', n);
  process.nextTick(console.log, 'tick');
  if (n === 1) Promise.resolve().then(() => late.port1.postMessage(2));
  else early.port1.postMessage('back');
  setImmediate(console.log, 'immediate', n);
});
early.port2.on('message', (text) => {
  console.log('early', text);
  if (text === 'back') late.port2.close(() => early.port1.close());
});
for (const [name, port] of Object.entries({ e1: early.port1, e2: early.port2, l1: late.port1, l2: late.port2 })) {
  port.on('close', () => {
    console.log('closed', name);
    setImmediate(console.log, 'after', name);
  });
}
late.port1.postMessage(1);
early.port1.postMessage('first');
