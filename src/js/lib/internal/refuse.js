// What is not simulated ends the run, by name. No `catch` can stop that.
'use strict';

/** Ends the run with "NAME is not simulated". @type {(name: string) => never} */
const refuse = require('binding/process').refuse;

/** A function or class that refuses when it is called. @param {string} fullName @returns {any} */
function refusing(fullName, name = fullName) {
  const refuser = function () {
    refuse(fullName);
  };
  // The mark is what docs/node-modules.md is made from.
  return Object.defineProperties(refuser, { name: { value: name }, [Symbol.for('loopsim.refuses')]: { value: true } });
}

/**
 * Gives `object` each of `names` that it lacks, as a function that refuses as "prefix.name".
 * @template {object} T @param {T} object @param {string} prefix @param {string[]} names
 */
function refuseRest(object, prefix, names) {
  const start = prefix === '' || /[.#]$/.test(prefix) ? prefix : `${prefix}.`;
  for (const name of names) {
    if (Object.hasOwn(object, name)) continue;
    const value = refusing(start + name, name);
    Object.defineProperty(object, name, { value, enumerable: true, writable: true, configurable: true });
  }
  return object;
}

module.exports = { refuse, refuseRest, refusing };
