process.on('uncaughtException', (error, origin) => console.log(`${origin}: ${error.message}`));
process.on('unhandledRejection', (reason, promise) => console.log('Unhandled:', reason.message, promise instanceof Promise));
process.on('exit', (code) => console.log(`About to exit with code: ${code}`));
try {
  setTimeout(() => { const user = undefined; console.log(user.name); }, 10);
  setTimeout(() => nonexistentFunc(), 20);
  setTimeout(() => { const api = {}; api.fetchUser(); }, 30);
  setTimeout(() => JSON.parse('{bad json'), 40);
  setTimeout(() => { const fixed = 1; fixed = 2; }, 50);
  (async () => { const { data } = await undefined; })();
  (async () => { for (const item of Promise.resolve([])) console.log(item); })();
} catch (error) {
  console.log('never caught here');
}
