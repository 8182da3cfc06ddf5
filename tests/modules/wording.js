// Recorded on 18 20 22 24 26.
// The messages of the engine's own errors.
const attempt = (action) => {
  try {
    action();
  } catch (error) {
    console.log(error.name, JSON.stringify(error.message));
  }
};

const whole = '{"name": "Ada",\n "tags": [1.5e3, -0, true, null, "\\u00e9\\n"], "more": {}}';
for (let size = 0; size < whole.length; size++) {
  for (const rest of ['', `x${whole.slice(size + 1)}`]) attempt(() => JSON.parse(whole.slice(0, size) + rest));
}
for (const text of [undefined, {}, Buffer.from('<html>'), '{}{}', '[1,]', '{"a":1,}', '01', '"\n"', 't1', 'n"', "{'a':1}"]) {
  attempt(() => JSON.parse(text));
}
attempt(() => JSON.parse('1', () => JSON.parse('[')));

const [number, nothing, object] = [5, undefined, { empty: null }];
const get = () => {};
class Thing {}
[
  () => { for (const item of number) get(item); },
  () => { for (const item of object.missing) get(item); },
  () => { for (const item of get()) get(item); },
  () => { const [first] = object; get(first); },
  () => [...number],
  () => { const { data } = nothing; get(data); },
  () => { for (const item of [1]) { const { data, more } = object.empty; get(item, data, more); } },
  () => { const { data } = get(); get(data); },
  () => (({ id }) => id)(),
  // eslint-disable-next-line no-const-assign
  () => { const fixed = 1; get(fixed); fixed = 2; get(fixed); },
  () => Thing(),
  () => new object.empty(),
  () => Promise.resolve(get(1, [2])).thn(),
  () => Object.keys(object)
    .map(String)
    .missing(),
  () => object['missing'](),
  () => object[number](),
  () => object?.missing(),
  () => [...object.missing()],
  () => { 'use strict'; Object.freeze({ id: 1 }).id = 2; },
  () => `${Object.create(null)}`,
  () => Map(),
  () => new Set(5),
  () => new Promise(),
  () => 1n + 1,
  () => object instanceof number,
  () => decodeURIComponent('%'),
].forEach(attempt);
for (const type of ['conjunction', 'disjunction']) {
  console.log(['', 'a', 'ab', 'abc'].map((items) => new Intl.ListFormat('en', { type }).format(items)));
}
