// pause() and close() do not stop the lines of a chunk that has been read already.
const input = new (require('stream').PassThrough)();
const lines = require('readline').createInterface({ input });
lines.on('line', (line) => { console.log('line ' + line); if (line === 'a') lines.pause(); if (line === 'b') lines.close(); });
for (const name of ['pause', 'close']) lines.on(name, () => console.log(name));
input.write('a\nb\nc\n');
input.end('d\n');
