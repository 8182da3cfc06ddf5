// Run in loopsim, this prints the table of docs/node-modules.md from the modules themselves.
'use strict';

const REFUSES = Symbol.for('loopsim.refuses');

console.log('| Module | Simulated | Refused on use | Undefined |\n|---|---|---|---|');
for (const [name, text] of Object.entries(require('./exports.json'))) {
  const module = require(name);
  /** @type {Record<string, string[]>} */
  const groups = { simulated: [], refused: [], missing: [] };
  for (const key of text.split(' ')) {
    // By descriptor, since some getters refuse.
    const found = Object.getOwnPropertyDescriptor(module, key);
    const refuses = module[REFUSES] || found?.value?.[REFUSES];
    groups[refuses ? 'refused' : key in module ? 'simulated' : 'missing'].push(key);
  }
  const { simulated, refused, missing } = groups;
  const cells = [
    refused.length + missing.length === 0
      ? 'all'
      : simulated.length > refused.length
        ? 'the rest'
        : simulated.join(', '),
    simulated.length === 0 ? 'all' : refused.length > 2 * simulated.length ? 'the rest' : refused.join(', '),
    missing.join(', '),
  ];
  console.log(`| \`${name}\` | ${cells.join(' | ')} |`);
}
