// Prints the licence of each npm package that has a file in a bundle: node npm-notices.js BUNDLE.inputs...
'use strict';
const { readFileSync, readdirSync } = require('node:fs');
const { dirname, join } = require('node:path');

const RULE = '='.repeat(100);
const LICENCE_FILE = /^(licen[cs]e|copying|notice)/i;

/** Each package's folder, with the folders in it that lead to a bundled file. @type {Map<string, Set<string>>} */
const packages = new Map();
for (const list of process.argv.slice(2)) {
  for (const file of Object.keys(JSON.parse(readFileSync(list, 'utf8')).inputs)) {
    const root = /^.*node_modules\/(@[^/]+\/)?[^/]+/.exec(file)?.[0];
    if (!root) continue;
    const folders = packages.get(root) ?? new Set([root]);
    for (let folder = dirname(file); folder.length > root.length; folder = dirname(folder)) folders.add(folder);
    packages.set(root, folders);
  }
}

/** A few packages state their terms in the README alone. @param {string} root */
function licenceInReadme(root) {
  const name = readdirSync(root).find((file) => /^readme/i.test(file));
  return /^#* *licen[cs]e\s*$[^]*/im.exec(name ? readFileSync(join(root, name), 'utf8') : '')?.[0];
}

for (const [root, folders] of [...packages].sort(([one], [other]) => (one < other ? -1 : 1))) {
  const { name, version } = JSON.parse(readFileSync(join(root, 'package.json'), 'utf8'));
  const files = [...folders].flatMap((folder) =>
    readdirSync(folder)
      .filter((file) => LICENCE_FILE.test(file))
      .map((file) => join(folder, file)),
  );
  const text = files.map((file) => readFileSync(file, 'utf8')).join('\n') || licenceInReadme(root);
  if (!text) throw new Error(`${root} has no licence, so it cannot be built in`);
  console.log(`\n${RULE}\n${name} ${version}\n\n${text.replaceAll('\r', '').trim()}`);
}
