// Shutdown gives a file stream 20 ms and then destroys it, which drops the rows that are still in
// its buffer. FIXED=1 ends the stream.
const assert = require('node:assert');
const fs = require('node:fs');

const FIXED = process.env.FIXED === '1';
const out = fs.createWriteStream('report.csv');

out.on('error', (err) => assert.strictEqual(err.code, 'ERR_STREAM_DESTROYED'));
out.on('close', () => {
  assert.strictEqual(fs.readFileSync('report.csv', 'utf8'), 'item,count\ntea,3\n', 'rows were lost');
  console.log('ok');
});
out.write('item,count\n');
out.write('tea,3\n');
setTimeout(() => (FIXED ? out.end() : out.destroy()), 20);
