// A stream parser, fed from a file in small pieces.
import fs from 'node:fs';
import { parse } from 'csv-parse';

await fs.promises.writeFile('users.csv', '\ufeffname,uid,note\r\nroot,0,"says ""hi"""\r\n李雷,1022,"two\nlines"\r\n');
const parser = fs
  .createReadStream('users.csv', { highWaterMark: 7 })
  .pipe(parse({ bom: true, columns: true, cast: true }));
for await (const record of parser) console.log(record);

parse('a,b\n1,2,3\n', (error) => console.log(error.code, error.message));
