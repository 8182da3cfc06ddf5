// Packing a folder with gzip, listing the archive, and unpacking it.
import fs from 'node:fs';
import * as tar from 'tar';

fs.mkdirSync('project/lib', { recursive: true });
fs.writeFileSync('project/README', 'read me');
fs.writeFileSync('project/lib/big.txt', 'line\n'.repeat(5000));

await tar.create({ gzip: true, file: 'project.tgz' }, ['project']);
await tar.list({ file: 'project.tgz', onReadEntry: (entry) => console.log(entry.type, entry.path, entry.size) });

fs.mkdirSync('unpacked');
await tar.extract({ file: 'project.tgz', cwd: 'unpacked', strip: 1 });
console.log(fs.readFileSync('unpacked/README', 'utf8'), fs.statSync('unpacked/lib/big.txt').size);
