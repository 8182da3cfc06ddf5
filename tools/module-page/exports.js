// Run on real Node 24 to make exports.json: the public names of each of its modules.
'use strict';

const modules = require('node:module').builtinModules.filter(
  (name) => !name.startsWith('_') && !/^(sys|constants)$/.test(name),
);
const rows = modules.map((name) => {
  const names = Object.keys(require(name)).filter((key) => !key.startsWith('_'));
  return `  ${JSON.stringify(name)}: ${JSON.stringify(names.sort().join(' '))}`;
});
console.log(`{\n${rows.join(',\n')}\n}`);
