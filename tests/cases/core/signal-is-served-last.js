// A signal comes in poll, after the other events of its batch, and does not keep the loop alive.
const { port1, port2 } = new MessageChannel();
process.on('SIGUSR2', (...args) => {
  console.log(...args);
  process.nextTick(console.log, 'tick');
});
process.kill(process.pid, 'SIGUSR2');
process.kill(process.pid, 12);
port2.once('message', console.log);
port1.postMessage('message');
setImmediate(() => {
  console.log('immediate');
  process.kill(process.pid, 'SIGUSR2');
});
