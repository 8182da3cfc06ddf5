const promise1 = new Promise((resolve) => setTimeout(() => resolve('success'), 1000));
const promise2 = promise1.then(() => { throw 'error!!!'; });
promise2.catch(() => {});
console.log('promise1', promise1);
console.log('promise2', promise2);
setTimeout(() => {
  console.log('promise1', promise1);
  console.log('promise2', promise2);
}, 2000);
Promise.resolve(1).then(2).then(Promise.resolve(3)).then(console.log);
const cycle = Promise.resolve().then(() => cycle);
cycle.catch((error) => console.log(String(error)));
new Promise((resolve, reject) => { resolve('first'); reject('second'); resolve('third'); }).then(console.log, console.log);
