// Matching files: by promise, at once, and one by one.
import fs from 'node:fs';
import path from 'node:path';
import { glob, globSync, globIterate } from 'glob';

for (const name of ['index.js', 'src/a.js', 'src/deep/b.js', 'css/logo.png', 'vendor/c.js', '.hidden.js']) {
  fs.mkdirSync(path.dirname(`site/${name}`), { recursive: true });
  fs.writeFileSync(`site/${name}`, name);
}
const cwd = 'site';

console.log((await glob('**/*.js', { cwd, ignore: 'vendor/**' })).sort());
console.log(globSync('{css,public}/*.{png,jpeg}', { cwd }));
const entries = [];
for await (const name of globIterate('*', { cwd, dot: true, mark: true })) entries.push(name);
console.log(entries.sort().join(' '));
const [entry] = await glob('src/*.js', { cwd, stat: true, withFileTypes: true });
console.log(entry.name, entry.size, entry.isFile());
