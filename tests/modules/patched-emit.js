// Tracing packages patch the `emit` that process inherits.
const { prototype } = require('node:events');

const { emit } = prototype;
prototype.emit = function (name, ...args) {
  if (this === process) console.log(name, ...args);
  return emit.call(this, name, ...args);
};
