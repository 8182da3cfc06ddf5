// Compression in all its styles, and its errors.
const zlib = require('zlib');
const { Readable } = require('stream');
const { promisify } = require('util');

const long = Array.from({ length: 20000 }, (_, i) => (i * i) % 9973).join();
const through = async (chunks, ...streams) =>
  Buffer.concat(await streams.reduce((from, to) => from.pipe(to), Readable.from(chunks)).toArray());

async function show(label, action) {
  try {
    console.log(label, await action());
  } catch (error) {
    console.log(label, error.name, error.code, error.errno, error.message);
  }
}

async function main() {
  for (const [pack, unpack] of [
    ['gzip', 'gunzip'],
    ['deflate', 'inflate'],
    ['deflateRaw', 'inflateRaw'],
    ['gzip', 'unzip'],
    ['deflate', 'unzip'],
  ]) {
    const packed = zlib[`${pack}Sync`]('héllo');
    await show(pack, () => [packed.toString('hex'), zlib[`${unpack}Sync`](packed).toString()]);
    await show(
      pack,
      async () => String(await promisify(zlib[unpack])(await promisify(zlib[pack])(long, { level: 9 }))) === long,
    );
    await show('cut short', () => promisify(zlib[unpack])(packed.subarray(0, 4)));
    await show('not packed', () => zlib[`${unpack}Sync`]('ÿ is not packed'));
  }
  const members = Buffer.concat([zlib.gzipSync('one'), zlib.gzipSync('two'), Buffer.alloc(3)]);
  await show('members', () => String(zlib.gunzipSync(members)));
  await show('garbage', () => String(zlib.gunzipSync(Buffer.concat([zlib.gzipSync('one'), Buffer.from('garbage')]))));
  const dictionary = Buffer.from('hello');
  await show('dictionary', () => String(zlib.inflateSync(zlib.deflateSync('hello', { dictionary }), { dictionary })));
  await show('dictionary', () => zlib.inflateSync(zlib.deflateSync('hello', { dictionary })));
  await show('level', () => zlib.gzipSync('', { level: 10 }));
  await show('limit', () => zlib.gunzipSync(zlib.gzipSync(long), { maxOutputLength: 10 }));
  await show('crc32', () => zlib.crc32('b', zlib.crc32('a')));
  await show(
    'streams',
    async () =>
      String(await through([long, long], zlib.createGzip(), zlib.createGunzip({ chunkSize: 1000 }))) === long + long,
  );
  await show('streams', () => through([Buffer.from('not packed')], zlib.createGunzip()));
  await show('streams', () => through([members.subarray(0, 12)], zlib.createGunzip()));

  const stream = zlib.createDeflateRaw();
  for (const name of ['data', 'finish', 'end', 'close']) stream.on(name, (data) => console.log(name, data));
  stream.write('a', () => console.log('written'));
  stream.flush(() => stream.end('b', () => console.log('ended', stream.bytesWritten)));
}

main();
