const { AsyncLocalStorage } = require('node:async_hooks');

const storage = new AsyncLocalStorage();
const log = (message) => console.log(`${storage.getStore() ?? '-'}: ${message}`);
async function handle(ms) {
  log('start');
  await new Promise((resolve) => setTimeout(resolve, ms));
  setImmediate(() => log('finish'));
}
storage.run(1, handle, 40);
storage.run(2, handle, 10);
log('outside');
