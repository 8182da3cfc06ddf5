import { createReadStream, createWriteStream } from 'node:fs';
import { readFile, writeFile } from 'node:fs/promises';
import { createInterface } from 'node:readline';
import { Transform } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import { createGunzip, createGzip } from 'node:zlib';

await writeFile('input.txt', 'one\ntwo\r\nthree');
const upper = new Transform({ transform(chunk, encoding, callback) { callback(null, chunk.toString().toUpperCase()); } });
await pipeline(createReadStream('input.txt'), upper, createGzip(), createWriteStream('input.txt.gz'));
console.log('Pipeline succeeded.', (await readFile('input.txt.gz')).subarray(0, 3));
for await (const line of createInterface({ input: createReadStream('input.txt.gz').pipe(createGunzip()), crlfDelay: Infinity })) {
  console.log(`Line from file: ${line}`);
}
createReadStream('input.txt').pipe(process.stdout);
