// When a transform fails, whether pipeline's callback comes before or after the streams' 'close' depends on the version.
const { Readable, Transform, Writable, pipeline } = require('stream');
const streams = {
  source: Readable.from(['a', 'b']),
  middle: new Transform({ transform(chunk, encoding, done) { done(new Error('bad')); } }),
  sink: new Writable({ write(chunk, encoding, done) { done(); } }),
};
for (const name in streams) streams[name].on('close', () => console.log(name + ' close'));
pipeline(...Object.values(streams), (error) => console.log('callback ' + error.message));
Promise.resolve().then(() => console.log('promise'));
setImmediate(() => console.log('immediate'));
