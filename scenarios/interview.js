// The interview question: in what order do these print? Two answers are right.
// loopsim: expect order "script" "tick" "promise" "timeout" "immediate"
// loopsim: expect order "script" "tick" "promise" "immediate" "timeout"
setTimeout(() => console.log('timeout'), 0);
setImmediate(() => console.log('immediate'));
Promise.resolve().then(() => console.log('promise'));
process.nextTick(() => console.log('tick'));
console.log('script');
