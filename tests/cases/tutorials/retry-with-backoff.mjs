import { setTimeout as sleep, setInterval as every } from 'node:timers/promises';

let calls = 0;
async function flaky() {
  if (++calls < 3) throw new Error(`attempt ${calls} failed`, { cause: 503 });
  return { ok: true, calls };
}
async function retry(fn, retries = 3, delay = 50) {
  try { return await fn(); } catch (error) {
    if (!retries) throw error;
    console.log(`${error.message} (${error.cause}), retrying in ${delay}ms`);
    await sleep(delay);
    return retry(fn, retries - 1, delay * 2);
  }
}
console.log(await retry(flaky));
try {
  for await (const word of every(40, 'poll', { signal: AbortSignal.timeout(100) })) console.log(word);
} catch (error) {
  console.log(error.name, error.code, error.cause.name);
}
