// Prints a built-in module with its `for await` loops rewritten, as those of a script are.
'use strict';
const { readFileSync } = require('node:fs');
const { rewrite } = require('../../src/js/lib/internal/compiler/for_await.js');

const tools = { acorn: require('acorn'), walk: require('acorn-walk') };
process.stdout.write(rewrite(readFileSync(process.argv[2], 'utf8'), { isModule: false }, tools));
