const timers = require('node:timers/promises');

const timer = setTimeout(
  function (...args) {
    console.log(this === timer, args.join(), timer._destroyed);
  },
  '2.5',
  'a',
  'b',
);
console.log(timer.constructor.name, timer.unref().hasRef(), timer.ref().hasRef(), timer._idleTimeout);
clearTimeout(+setTimeout(() => console.log('cleared by its number'), 1));
setImmediate(() => console.log('disposed'))[Symbol.dispose]();
try {
  setTimeout('code');
} catch (error) {
  console.log(error.code);
}

async function main() {
  console.log(await timers.setTimeout(20, 'slept'));
  let left = 2;
  for await (const value of timers.setInterval(1, 'period')) {
    console.log(value);
    if (--left === 0) break;
  }
  const controller = new AbortController();
  const sleep = timers.setTimeout(1000, 'late', { signal: controller.signal });
  let jobs = 0;
  const count = () => ++jobs < 50 && Promise.resolve().then(count);
  count();
  controller.abort('enough');
  await sleep.catch((error) => console.log(error.name, error.cause, jobs));
}
main();
