// console.log prints short plain data natively. These lie on both sides of each of its limits.
const util = require('util');

for (let size = 58; size < 68; size++) console.log({ key: 'x'.repeat(size) }, [['y'.repeat(size - 6)], 1]);
console.log([1, 2, 3, 4, 5, 6], [1, 2, 3, 4, 5, 6, 7], { a: 1, b: 2, c: 3, d: 4, e: 5, f: 6, g: 7 });
console.log([[[1]]]);
console.log([[[[1]]]]);
const loop = {};
loop.self = loop;
const extra = Object.assign([1], { more: 2 });
const holed = Object.assign(new Array(2), { 1: 1, more: 2 });
for (const value of [
  [], {}, [{}, []], [null, undefined, true, 1.5, NaN, 1e21], [-0], [1n], ['', 'a b'], ["it's"], ['a\\b'], ['a\nb'], ['é'],
  { 'a-b': 1, _c9: 2, '': 3, 7: 4, $: 5 }, { "'": 1 }, JSON.parse('{"__proto__":1}'), { constructor: Date },
  { get lazy() { throw new Error('read'); } }, Object.defineProperty({ a: 1 }, 'hidden', { value: 2 }),
  Object.create(null), new (class List extends Array {})(), loop, extra, holed, [new Map()],
]) {
  console.log(value);
}
console.log(['%s'], 'a');
console.log('%s', [1]);

Object.prototype[util.inspect.custom] = () => 'custom';
console.log([1]);
delete Object.prototype[util.inspect.custom];
util.inspect.defaultOptions.depth = 0;
console.log([[1]]);
