// Bundles one npm package as one CommonJS file: node bundle.js NAME OUTPUT.
// The entry is src/js/npm/NAME.js if there is one. Node's modules stay outside, so that they resolve to ours.
'use strict';
const { buildSync } = require('esbuild');
const { existsSync } = require('node:fs');
const { isBuiltin } = require('node:module');

const [name, outfile] = process.argv.slice(2);
const entry = `src/js/npm/${name}.js`;
// A slash tells the package `buffer` from Node's module of that name.
const request = JSON.stringify(isBuiltin(name) ? `${name}/` : name);

buildSync({
  ...(existsSync(entry)
    ? { entryPoints: [entry] }
    : { stdin: { contents: `module.exports = require(${request});`, resolveDir: '.' } }),
  outfile,
  bundle: true,
  platform: 'node',
  format: 'cjs',
  target: 'es2023',
  external: ['internal/*', 'binding/*', 'npm/*'],
  logLevel: 'error',
});
