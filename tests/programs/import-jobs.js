// How many promise jobs import() takes.
let jobs;
const count = () => ++jobs < 50 && Promise.resolve().then(count);

async function main() {
  for (const name of ['node:events', 'node:events', './loader/esm/counter.mjs', './loader/esm/importer.mjs']) {
    await new Promise((done) => setTimeout(done, 1));
    jobs = 0;
    Promise.resolve().then(count);
    await import(name);
    console.log(name, jobs);
  }
}
main();
