// Retrying with a growing delay, giving up, and being cancelled.
import pRetry, { AbortError } from 'p-retry';

const options = {
  retries: 5,
  minTimeout: 10,
  onFailedAttempt: ({ attemptNumber, retriesLeft }) =>
    console.log(`attempt ${attemptNumber} failed, ${retriesLeft} left`),
};
const fail = (error) => () => Promise.reject(error);
const report = (error) => console.log(error.message);

console.log(await pRetry((attempt) => (attempt < 3 ? fail(new Error('busy'))() : 'unicorn'), options));
await pRetry(fail(new AbortError('Not Found')), options).catch(report);

const controller = new AbortController();
setTimeout(() => controller.abort(new Error('User clicked cancel button')), 20);
await pRetry(fail(new Error('busy')), { ...options, minTimeout: 1000, signal: controller.signal }).catch(report);
