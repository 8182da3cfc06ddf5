const codeOf = (request) => {
  try {
    return require(request);
  } catch (error) {
    return error.code ?? error.message;
  }
};
console.log(require('dual').kind, require('dual/parts/part'), require('plain').nested, require('nested'));
console.log(require('./folder').where, require('#folder/index').where, require('own/data') === require('./data'));
console.log(require('./cycle-a').seen, require.main === module.parent, module.loaded, this === exports);
console.log(require.resolve('plain').replace(__dirname, ''), require('node:events') === require('events'));
for (const request of ['absent', './absent', 'dual/lib/main.js', 'dual/parts/secret', '#absent', 'node:absent']) {
  console.log(request, codeOf(request));
}
console.log(codeOf('internal/refuse'), codeOf('binding/process'), codeOf('./esm/awaits.js'), codeOf('./esm/throws.js'));
const counter = require('./esm/counter.mjs');
console.log(counter.bump(), counter.count, counter.default, counter.__esModule, require('@scope/typed').default);
const first = require('./folder');
delete require.cache[require.resolve('./folder')];
console.log(first === require('./folder'));
