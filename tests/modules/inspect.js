const show = require('./support/show');
const util = require('util');

class Point {
  x = 1;
  get y() {
    return 2;
  }
}
const cycle = { name: 'a' };
cycle.self = cycle;
const begun = new Map([['a', 1], ['b', 2]]).entries();
begun.next();
const rejected = Promise.reject(3);
rejected.catch(() => {});
const failure = Object.assign(new TypeError('bad'), { code: 'E' });
failure.stack = 'TypeError: bad\n    at here';

console.log(new Point(), Point, cycle, [1, 'two', [3, [4, [5]]]], -0, 1n, Symbol('s'), null, undefined);
console.log(Promise.resolve({ a: 1 }), new Promise(() => {}), rejected, begun, new Set([1, 2]).values(), [...begun]);
console.log(new Proxy({ a: 1 }, { get: () => 9 }), util.inspect(new Proxy([], {}), { showProxy: true }));
console.log(async function named() {}, function* () {}, () => {}, new WeakMap(), new Date(0), /a/g, Object(1), failure);
console.log(new Uint16Array(2), new ArrayBuffer(2), Object.create(null), Object.assign([1], { extra: 2 }), new Array(3));
console.log(Array.from({ length: 120 }, (_, i) => i), { text: 'a\nb', long: 'x'.repeat(80) }, { [Symbol('k')]: 1 });
console.log((function () { return arguments; })(1), { [util.inspect.custom]: () => 'custom' }, new Map([[{}, new Set()]]));
console.log('%s %d %i %f %j %o %O %% %c!', 'a', '2', 3.5, '4.5', { a: 1 }, [1], { b: 2 }, 'css', 'rest');
console.log(new AbortController(), AbortSignal.abort().aborted, new EventTarget(), new Blob(['ab']), new (require('events'))());
console.group('group');
console.log({ a: 1, long: 'x'.repeat(80) });
console.count();
console.count();
console.groupEnd();
console.table([{ a: 1, b: '中' }, { a: 2, c: [1] }, 5]);
console.table(new Map([['k', { v: 1 }]]));
console.dir({ a: { b: {} } }, { depth: 0 });
new console.Console(new (require('stream').Writable)({ write: (text) => console.log(JSON.stringify(`${text}`)) })).log('%d', 1, {});
show(
  () => util.parseArgs({ args: ['-f', '--bar', 'b', 'x'], allowPositionals: true, options: { foo: { type: 'boolean', short: 'f' }, bar: { type: 'string' } } }),
  () => [util.styleText('red', 'x'), util.styleText(['red', 'bold'], 'x', { validateStream: false }), util.getSystemErrorName(-2)],
  () => Object.keys(util.types).filter((name) => util.types[name](async () => {}) || util.types[name](Buffer.alloc(0))).sort(),
  () => util.parseArgs({ args: ['--x'] }),
  () => util.promisify(1),
);
util.promisify((value, done) => done(null, value))(1).then(console.log);
util.callbackify(async () => 2)(console.log);
