// Leaving `for await` destroys the stream; its generator's `finally` and 'close' come after the code that follows the loop.
const source = require('stream').Readable.from((function* () { try { yield 1; yield 2; yield 3; } finally { console.log('finally'); } })());
source.on('close', () => console.log('close'));
(async () => { for await (const n of source) { console.log('got ' + n); break; } console.log('after, destroyed ' + source.destroyed); })();
(function hop(n) { queueMicrotask(() => { console.log('microtask ' + n); if (n < 3) hop(n + 1); }); })(1);
