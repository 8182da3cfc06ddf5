// write() turns false at the high-water mark, and 'drain' comes before the last write's callback.
const sink = new (require('stream').Writable)({ highWaterMark: 2, write(chunk, encoding, done) { console.log('write ' + chunk); setImmediate(done); } });
for (const text of ['a', 'b']) console.log(sink.write(text, () => console.log('callback ' + text)));
sink.once('drain', () => { console.log('drain'); sink.end('c', () => console.log('end callback')); });
for (const name of ['finish', 'close']) sink.on(name, () => console.log(name));
