// The top-level hooks run although the last test is left out.
const { after, test } = require('node:test');

const write = process.stdout.write.bind(process.stdout);
process.stdout.write = (text) => write(String(text).replace(/ \([\d.]+ms\)|^ℹ duration.*\n/gm, ''));

after(() => console.log('after'));
test.only('chosen', () => {});
test('left out', () => console.log('never'));
