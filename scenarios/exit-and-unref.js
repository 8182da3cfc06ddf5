// The process ends when nothing is left that keeps the loop alive. An unref'd timer does not,
// so it never fires here. 'beforeExit' may give the loop more work; 'exit' cannot.
// loopsim: jitter 0ms
// loopsim: expect order "beforeExit" "one more turn" "exit"
setTimeout(() => console.log("unref'd timer"), 1000).unref();
process.once('beforeExit', () => {
  console.log('beforeExit');
  setImmediate(() => console.log('one more turn'));
});
process.on('exit', () => {
  console.log('exit');
  setImmediate(() => console.log('too late'));
});
