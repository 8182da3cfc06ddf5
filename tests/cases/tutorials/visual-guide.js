const fs = require('fs');

const stream = fs.createReadStream(__filename);
stream.close();
stream.on('close', () => console.log('this is from readableStream close event callback'));
fs.readFile(__filename, () => {
  console.log('this is readFile 1');
  setImmediate(() => console.log('this is inner setImmediate inside readFile'));
  process.nextTick(() => console.log('this is inner process.nextTick inside readFile'));
});
setImmediate(() => console.log('this is setImmediate 1'));
setTimeout(() => console.log('this is setTimeout 1'), 0);
Promise.resolve().then(() => console.log('this is Promise.resolve 1'));
process.nextTick(() => console.log('this is process.nextTick 1'));
for (let i = 0; i < 2000000; i++) {}
