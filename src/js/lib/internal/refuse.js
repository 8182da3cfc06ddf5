// What is not simulated ends the run, by name. No `catch` can stop that.
'use strict';

/** Ends the run with "NAME is not simulated". @type {(name: string) => never} */
const refuse = require('binding/process').refuse;

/** A function or class that refuses when it is called. @param {string} fullName @returns {any} */
function refusing(fullName, name = fullName, detail = (/** @type {any[]} */ ..._args) => '') {
  const refuser = function (/** @type {unknown[]} */ ...args) {
    refuse(fullName + detail(...args));
  };
  // The mark is what docs/node-modules.md is made from.
  return Object.defineProperties(refuser, { name: { value: name }, [Symbol.for('loopsim.refuses')]: { value: true } });
}

/** The same, for one that would connect over TLS. It names the address. @param {string} fullName */
const refusingToConnect = (fullName) =>
  refusing(fullName, fullName.split('.').pop(), (first, second) => {
    if (typeof first === 'number') return ` to ${typeof second === 'string' ? second : 'localhost'}:${first}`;
    const { hostname, host, port } = typeof first === 'string' ? (URL.parse(first) ?? {}) : (first ?? {});
    return ` to ${hostname || host || 'localhost'}:${port || 443}`;
  });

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

module.exports = { refuse, refuseRest, refusing, refusingToConnect };
