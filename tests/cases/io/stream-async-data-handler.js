// An async 'data' listener does not hold the stream back: 'end' comes before the work is done.
const source = require('stream').Readable.from([1, 2]);
source.on('data', async (n) => { console.log('start ' + n); await new Promise(setImmediate); console.log('done ' + n); });
source.on('end', () => console.log('end'));
source.on('close', () => console.log('close'));
