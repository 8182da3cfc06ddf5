// Bundles one npm package as one CommonJS file: node bundle.js NAME OUTPUT.
// The entry is src/js/npm/NAME.js if there is one. Node's modules stay outside, so that they resolve to ours.
// src/js/npm/NAME/edits.js, if there is one, maps files of the package to new text, or to [find, replace] pairs.
// OUTPUT.inputs lists the files that went in, for the notices.
'use strict';
const { build } = require('esbuild');
const { existsSync, readFileSync, writeFileSync } = require('node:fs');
const { isBuiltin } = require('node:module');
const { resolve } = require('node:path');

const [name, outfile] = process.argv.slice(2);
const entry = `src/js/npm/${name}.js`;
// A slash tells the package `buffer` from Node's module of that name.
const request = JSON.stringify(isBuiltin(name) ? `${name}/` : name);

const editsFile = resolve(`src/js/npm/${name}/edits.js`);
/** @type {Record<string, string | [string | RegExp, string][]>} */
const edits = existsSync(editsFile) ? require(editsFile) : {};

/** An edit that finds nothing fails the build, so that an upgrade cannot drop it unseen. @param {{path: string}} file */
function edited({ path }) {
  const changes = edits[path.split(`/node_modules/${name}/`)[1]];
  if (changes === undefined) return undefined;
  if (typeof changes === 'string') return { contents: changes };
  let contents = readFileSync(path, 'utf8');
  for (const [find, replacement] of changes) {
    const after = contents.replace(find, replacement);
    if (after === contents) throw new Error(`${editsFile}: ${path} does not have ${find}`);
    contents = after;
  }
  return { contents };
}

build({
  ...(existsSync(entry)
    ? { entryPoints: [entry] }
    : { stdin: { contents: `module.exports = require(${request});`, resolveDir: '.' } }),
  outfile,
  bundle: true,
  platform: 'node',
  format: 'cjs',
  target: 'es2023',
  external: ['internal/*', 'binding/*', 'npm/*'],
  plugins: [{ name: 'edits', setup: (bundler) => bundler.onLoad({ filter: /\.js$/ }, edited) }],
  logLevel: 'error',
  metafile: true,
})
  .then(({ metafile }) => writeFileSync(`${outfile}.inputs`, JSON.stringify(metafile)))
  .catch(() => process.exit(1));
