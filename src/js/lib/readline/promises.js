'use strict';

const shared = require('internal/readline/interface');

class Interface extends /** @type {any} */ (shared.Interface) {}
Interface.prototype.question = shared.question;

module.exports = {
  Interface,
  createInterface: (/** @type {unknown[]} */ ...args) => Reflect.construct(Interface, args),
};
require('internal/refuse').refuseRest(module.exports, 'readline/promises', ['Readline']);
