const a = require('assert');
const t = (f) => {
  try {
    f();
  } catch (e) {
    console.log(JSON.stringify(e.message), e.generatedMessage, e.operator);
  }
};
t(() => a.strictEqual(1, 2));
t(() => a.strictEqual('abc', 'abd'));
t(() => a.strictEqual('hello world foo', 'hello world bar'));
t(() => a.strictEqual({}, {}));
t(() => a.strictEqual({ a: 1 }, { a: 2 }));
t(() => a.strictEqual('a\nb\nc', 'a\nx\nc'));
t(() => a.deepStrictEqual({ a: 1, b: [1, 2, 3] }, { a: 1, b: [1, 3, 4], c: 1 }));
t(() => a.deepStrictEqual([1, 2, 3], [1, 2]));
t(() => a.deepEqual({ a: 1 }, { a: 2 }));
t(() => a.notDeepEqual({ a: 1 }, { a: 1 }));
t(() => a.notStrictEqual(1, 1));
t(() => a.notDeepStrictEqual({ a: 1 }, { a: 1 }));
t(() => a.equal(1, 2));
t(() => a.notEqual(1, 1));
t(() => a(0));
t(() => a.ok(1 === 2));
t(() => a());
t(() => a.fail());
t(() => a.ifError(new Error('x')));
t(() => a.ifError(0));
t(() => a.match('a', /b/));
t(() => a.doesNotMatch('a', /a/));
t(() => a.match(1, /b/));
t(() => a.throws(() => {}));
t(() => a.throws(() => {}, TypeError, 'm'));
t(() =>
  a.throws(() => {
    throw new Error('x');
  }, TypeError),
);
t(() =>
  a.throws(() => {
    throw new Error('x');
  }, /y/),
);
t(() =>
  a.throws(
    () => {
      throw new Error('x');
    },
    { message: 'y', name: 'Error' },
  ),
);
t(() =>
  a.throws(
    () => {
      throw new Error('x');
    },
    function v() {
      return 1;
    },
  ),
);
t(() =>
  a.doesNotThrow(() => {
    throw new Error('x');
  }),
);
t(() =>
  a.throws(
    () => {
      throw 1;
    },
    { a: 1 },
  ),
);
t(() => a.strictEqual(1, 2, 'custom'));
t(() => a.deepStrictEqual({ a: 1 }, { a: 2 }, 'custom'));
t(() => a.partialDeepStrictEqual({ a: 1, b: 2 }, { a: 2 }));
t(() => a.strictEqual(0, -0));
t(() => a.strictEqual(undefined, 'hello world, long'));
t(() => a.deepStrictEqual(1, '1'));
const L = (n) => Array.from({ length: 30 }, (_, i) => (i === n ? 'x' : i));
t(() => a.deepStrictEqual(L(15), L(16)));
t(() => a.deepStrictEqual(L(5), L(13)));
t(() => a.deepStrictEqual(new Error('a'), new Error('b')));
t(() => a.deepStrictEqual(Object.create(class A {}.prototype), Object.create(class A {}.prototype)));
try {
  a.strictEqual(1, 2);
} catch (e) {
  e.stack = e.stack.split('\n    at')[0];
  console.log(e, Object.keys(e), String(e));
}
try {
  a.deepStrictEqual({ a: { b: 1 } }, [2]);
} catch (e) {
  e.stack = 'S';
  console.log(e);
}
const loop = () => {
  const object = {};
  object.self = object;
  return object;
};
const pairs = [
  [1, '1'],
  [NaN, NaN],
  [0, -0],
  [[1], { 0: 1 }],
  [new Array(1), [undefined]],
  [new Date(1), new Date(2)],
  [/a/, /a/g],
  [loop(), loop()],
  [new Set([{}, 1]), new Set([1, {}])],
  [new Set([1]), new Set(['1'])],
  [new Map([[{}, 1]]), new Map([[{}, 2]])],
  [Buffer.of(1), Uint8Array.of(1)],
  [Object.create(null), {}],
  [new Error('a'), new Error('a')],
  [{ a: 1, b: 2 }, { a: 1 }],
  [
    [1, 2, 3],
    [1, 3],
  ],
  [{ a: undefined }, {}],
  [Object(1), Object(2)],
  [new URL('http://a'), new URL('http://b')],
  [null, undefined],
];
for (const pair of pairs) {
  console.log(
    ['deepEqual', 'deepStrictEqual', 'partialDeepStrictEqual'].map((name) => {
      try {
        a[name](...pair);
        return true;
      } catch {
        return false;
      }
    }),
  );
}
a.rejects(async () => {}).catch((error) => console.log(error.message));
a.rejects(Promise.reject(new Error('x')), /x/).then(() => console.log('rejected'));
a.strict.doesNotReject(Promise.reject(new Error('x'))).catch((error) => console.log(error.message));
