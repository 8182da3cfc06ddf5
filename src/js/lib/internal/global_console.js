// The global console. Strings, numbers and short plain data are printed natively; for the rest, Console is loaded.
'use strict';

const { newPrinter, noteIndenting, showPlainData } = require('binding/output');

showPlainData(Symbol.for('nodejs.util.inspect.custom'));

/** @type {any} */
let full;

/** @param {number} descriptor @returns {(line: string) => void} */
const writerOf = (descriptor) =>
  newPrinter(descriptor, (/** @type {string} */ line) => process[descriptor === 1 ? 'stdout' : 'stderr'].write(`${line}\n`));

/** @param {string} name @param {unknown[]} args */
function forward(name, args) {
  if (name.startsWith('group')) noteIndenting();
  full ??= require('internal/console').methodsOf(console, writerOf(1), writerOf(2), {});
  full[name](...args);
}

/** @type {Record<string, any>} */
const console = {};

/** @type {Record<string, number>} */
const DESCRIPTORS = { log: 1, info: 1, debug: 1, warn: 2, error: 2 };

for (const name of [
  'log', 'info', 'debug', 'warn', 'error', 'dir', 'time', 'timeEnd', 'timeLog', 'trace', 'assert', 'clear', 'count',
  'countReset', 'group', 'groupCollapsed', 'groupEnd', 'table', 'dirxml',
]) {
  const slow = (/** @type {unknown[]} */ ...args) => forward(name, args);
  const method = name in DESCRIPTORS ? newPrinter(DESCRIPTORS[name], slow) : slow;
  console[name] = Object.defineProperty(method, 'name', { value: name });
}
console.createTask = () => ({ run: (/** @type {Function} */ work) => work() });
console.context = () => console;
console.profile = console.profileEnd = console.timeStamp = () => {};
require('internal/lazy').lazy(console, ['Console'], () => require('internal/console'));

module.exports = Object.defineProperty(console, Symbol.toStringTag, { value: 'console', configurable: true });
