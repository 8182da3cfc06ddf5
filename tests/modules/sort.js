// Every question that a comparator is asked, since an inconsistent one makes the result depend on them.
// Recorded on 20 24 26.
let seed = 1;
const random = (limit) => (seed = (seed * 48271) % 2147483647) % limit;

console.log([3, 1, 2, 5, 4].sort((a, b) => a > b).join(), [3, 1, 2, 5, 4].sort(() => -1).join());
console.log(['b1', 'b2', 'a3', 'b4'].sort((a, b) => (a[0] < b[0] ? 1 : -1)).join());
// eslint-disable-next-line no-sparse-arrays
console.log([2, undefined, , 1].sort((a, b) => a - b), [2, , 1].toSorted((a, b) => a - b), [10, 9].sort());
console.log(Array.prototype.sort.call({ 0: 'b', 2: 'a', length: 3 }, (a, b) => (a < b ? -1 : 1)));

const comparators = [(a, b) => a - b, (a, b) => (a < b ? 1 : -1), (a, b) => a > b, () => random(3) - 1, (a, b) => (random(40) ? a - b : b - a)];
for (const length of [0, 1, 2, 7, 8, 31, 63, 64, 65, 127, 129, 255, 300, 700, 1500, 4000]) {
  const hashes = comparators.map((compare) => {
    let hash = 0;
    for (let round = 0; round < 4; round++) {
      const items = [];
      while (items.length < length) {
        const [start, step] = [random(500), random(7) - 3];
        for (let i = random(round * 70 + 1); i >= 0 && items.length < length; i--) items.push(start + step * i);
      }
      items.sort((a, b) => ((hash = (hash * 31 + a * 7 + b) | 0), compare(a, b)));
      for (const item of items) hash = (hash * 31 + item) | 0;
    }
    return hash;
  });
  console.log(length, ...hashes);
}
