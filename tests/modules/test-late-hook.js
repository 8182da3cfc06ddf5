// Recorded on 20 22 24 26.
// Only the exit code is compared.
const { after, test } = require('node:test');

process.stdout.write = () => true;
after(() => {
  throw new Error('late');
});
test('passes', () => {});
