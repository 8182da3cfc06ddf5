const heartbeat = setInterval(() => console.log('heartbeat'), 40);
process.on('SIGTERM', (signal) => {
  console.log(`${signal} received, shutting down`);
  clearInterval(heartbeat);
  setTimeout(() => { console.log('forced'); process.exit(1); }, 5000).unref();
  process.exitCode = 2;
});
process.on('beforeExit', (code) => console.log('beforeExit', code));
process.on('exit', (code) => console.log('exit', code));
setTimeout(() => {
  process.kill(process.pid, 'SIGTERM');
  console.log('signal sent');
}, 100);
