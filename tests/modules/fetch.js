// The promise jobs that reading a body takes, and the turns of the loop that a fetch takes on a kept connection.
// Recorded on 24 26.
const http = require('http');

async function countJobs(name, promise) {
  let jobs = 0;
  let settled = false;
  promise.then(() => (settled = true));
  for (; !settled && jobs < 100; jobs++) await null;
  console.log(name, jobs);
}

let turns = 0;
let counter = setImmediate(function count() {
  turns++;
  counter = setImmediate(count);
});

const server = http.createServer((req, res) => res.end('hi'));
server.listen(0, '127.0.0.1', async () => {
  await countJobs('text', new Response('x').text());
  await countJobs('json', new Response('{}').json());
  for (let i = 0; i < 3; i++) {
    const before = turns;
    const response = await fetch(`http://127.0.0.1:${server.address().port}/`);
    console.log('turns', turns - before, await response.text());
    await new Promise(setImmediate);
  }
  clearImmediate(counter);
  server.close();
});
