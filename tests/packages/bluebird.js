// Promises with a scheduler of their own, timeouts, cancellation and long stack traces.
const Promise = require('bluebird');
const fs = Promise.promisifyAll(require('fs'));

Promise.config({ longStackTraces: true, cancellation: true });
const names = ['a.txt', 'b.txt', 'c.txt'];

Promise.each(names, (name) => fs.writeFileAsync(name, name.toUpperCase()))
  .then(() => Promise.map(names, (name) => fs.readFileAsync(name, 'utf8'), { concurrency: 2 }))
  .tap(console.log)
  .then(() => fs.readFileAsync('missing'))
  .catch({ code: 'ENOENT' }, (error) => console.log(error.message))
  .then(() => Promise.delay(500).timeout(10))
  .catch(Promise.TimeoutError, (error) => console.log(error.message))
  .then(() => Promise.delay(1).then(() => JSON.parse('{')))
  .catch(SyntaxError, (error) => console.log(error.name, error.stack.includes('From previous event')))
  .then(() => {
    const waiting = Promise.delay(500).finally(() => console.log('cancelled:', waiting.isCancelled()));
    waiting.cancel();
  });
