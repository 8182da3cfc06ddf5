// International domain names. The tables load only for a name that is not plain ASCII.
'use strict';

const isPlain = (/** @type {string} */ name) => !/[^\0-\x7f]|xn--/i.test(name);

module.exports = {
  /** @param {string} name @param {object} [options] @returns {string | null} */
  toASCII: (name, options) => (isPlain(name) ? name.toLowerCase() : require('npm/tr46').toASCII(name, options)),
  /** @param {string} name @returns {string} */
  toUnicode: (name) => (isPlain(name) ? name : require('npm/tr46').toUnicode(name).domain),
};
