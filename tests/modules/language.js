// Where the engine, left to itself, would answer otherwise than V8.
// Recorded on 18 24.
const { inspect } = require('node:util');

const heading = (error) => error.stack.split('\n')[0];
class NotFound extends Error {
  constructor(message) {
    super(message);
    this.name = 'NotFound';
    this.status = 404;
  }
}
function Classic(message) {
  Error.captureStackTrace(this, Classic);
  Object.assign(this, { name: 'Classic', message });
}
const [unread, read] = [new Error('first'), new Error('first')];
heading(read);
unread.message = read.message = 'second';
console.log([new NotFound('gone'), new Classic('old'), unread, read, Object.freeze(new NotFound('cold'))].map(heading));
console.log(inspect(new NotFound('gone')).replace(/\n +at .*?( \{)?$/gm, '$1'));
unread.stack = 'mine';
console.log(unread.stack, Object.keys(unread), heading(new DOMException('late', 'TimeoutError')));

const parts = () => JSON.stringify(['$1', '$2', '$9', 'lastMatch', 'lastParen', 'leftContext', "$'", 'input'].map((name) => RegExp[name]));
for (const match of [() => /(y+)(x)?/.test('a yyyy-MM'), () => /z/.test('miss'), () => '€1 €22'.replace(/€(\d+)/g, ''), () => 'ab'.match(/b/)]) {
  match();
  console.log(parts());
}
console.log('a1 b2'.replace(/\w+/g, (word) => /(\d)/.test(word) && RegExp.$1));

console.log([1.0005, -0, 1e23, 1234.5675, 1e-7, -0.0001, 999.9996, 1000, 0.0005, 12345678901234567890n].map((each) => each.toLocaleString()).join(' '));

console.group();
console.log(console.log('logs return nothing'), console.dir(1));
console.groupEnd();
