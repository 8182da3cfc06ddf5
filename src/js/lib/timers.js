// The functions and methods are native: src/js/bindings/timers.c.
'use strict';

const binding = require('binding/timers');
const { lazy } = require('internal/lazy');

const { clearImmediate, clearInterval, clearTimeout, setImmediate, setInterval, setTimeout } = binding;

class Timeout {
  [Symbol.dispose]() {
    clearTimeout(this);
  }
}

class Immediate {
  [Symbol.dispose]() {
    clearImmediate(this);
  }
}

binding.usePrototypes(Timeout.prototype, Immediate.prototype);

for (const set of [setTimeout, setImmediate]) {
  Object.defineProperty(set, Symbol.for('nodejs.util.promisify.custom'), {
    enumerable: true,
    get: () => Reflect.get(require('timers/promises'), set.name),
  });
}

module.exports = { setTimeout, clearTimeout, setImmediate, clearImmediate, setInterval, clearInterval };
lazy(module.exports, ['promises'], () => ({ promises: require('timers/promises') }));
