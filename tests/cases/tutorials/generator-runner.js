// How async/await works: a generator and a runner.
function run(generator) {
  const iterator = generator();
  return new Promise((resolve, reject) => {
    (function step(method, value) {
      let result;
      try { result = iterator[method](value); } catch (error) { return reject(error); }
      console.log(result);
      if (result.done) return resolve(result.value);
      Promise.resolve(result.value).then((v) => step('next', v), (e) => step('throw', e));
    })('next');
  });
}
function* main() {
  const a = yield new Promise((resolve) => setTimeout(resolve, 10, 1));
  try { yield Promise.reject('bad'); } catch (error) { console.log('caught', error); }
  return a + (yield 2);
}
console.log(main, main(), async () => {}, (async function* pages() {})());
run(main).then((sum) => console.log('sum', sum));
(async () => { for (let i = 0; i < 2; i++) console.log('native', await i); })();
