// A rate limiter and job queue.
const Bottleneck = require('bottleneck');

const limiter = new Bottleneck({ maxConcurrent: 1, minTime: 20 });
const work = (name, ms) => new Promise((resolve) => setTimeout(resolve, ms, name));

limiter.on('failed', (error, job) => (job.retryCount === 0 ? 5 : undefined));
limiter.on('retry', (message, job) => console.log('retrying', job.options.id));

async function main() {
  console.log(await Promise.all(['a', 'b', 'c'].map((name) => limiter.schedule(work, name, 5))));
  await limiter
    .schedule({ id: 'slow', expiration: 10 }, work, 'slow', 200)
    .catch((error) => console.log(error.message));
  console.log(await limiter.wrap(work)('wrapped', 1));
  await limiter.stop();
  await limiter.schedule(work, 'late', 1).catch((error) => console.log(error.message));
}
main();
