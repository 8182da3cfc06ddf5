const wait = (ms, value) => new Promise((resolve) => setTimeout(resolve, ms, value));
const fail = (ms, reason) => new Promise((_, reject) => setTimeout(reject, ms, reason));

Promise.all([wait(300, 'a'), 42, wait(100, 'b')]).then(console.log);
Promise.race([wait(500, 'slow'), fail(200, 'timeout')]).catch((reason) => console.log('race:', reason));
Promise.allSettled([wait(400, { id: 1 }), fail(50, 'no')]).then((results) => {
  console.log(results);
  console.table(results);
});
Promise.any([fail(10, 'x'), fail(20, 'y')]).catch((error) => console.log(error.name, error.message, error.errors));
Promise.all(123).catch((error) => console.log(error.message));
try { new Promise(); } catch (error) { console.log(error.message); }
try { Promise(() => {}); } catch (error) { console.log(error.message); }
