// Sorting that asks a comparator the questions that V8's TimSort asks, in the same order. Any stable sort would do for
// a consistent comparator, but `a > b` and `a < b ? 1 : -1` are common, and their result depends on the questions.
'use strict';

const { major } = require('internal/profile');

const WINS_TO_GALLOP = 7;

/** @typedef {(one: unknown, other: unknown) => number} Compare */
/** What is left of a run, from `low` up to `high`, and how often in a row it has won. */
/** @typedef {{items: unknown[], low: number, high: number, wins: number}} Rest */

/**
 * Where `isBefore` stops holding, searching outwards from one end in growing steps.
 * @param {Rest} rest @param {boolean} fromLow @param {(item: unknown) => boolean} isBefore
 */
function gallop({ items, low, high }, fromLow, isBefore) {
  const start = fromLow ? low : high - 1;
  const step = isBefore(items[start]) ? 1 : -1;
  const room = step > 0 ? high - start : start - low + 1;
  let near = 0;
  let far = 1;
  for (; far < room && isBefore(items[start + step * far]) === step > 0; far = 2 * far + 1) near = far;
  far = Math.min(far, room);
  let left = (step > 0 ? start + near : start - far) + 1;
  let right = step > 0 ? start + far : start - near;
  while (left < right) {
    const middle = (left + right) >> 1;
    if (isBefore(items[middle])) left = middle + 1;
    else right = middle;
  }
  return right;
}

/** Sorts the stretch at `low`, as far as it is in order already, or else up to `least`. Returns its end.
 * @param {unknown[]} items @param {Compare} compare @param {number} low @param {number} least */
function makeRun(items, compare, low, least) {
  let end = low + 1;
  if (end < items.length && (major < 26 || items.length >= 8)) {
    const falls = compare(items[end], items[low]) < 0;
    do end++;
    while (end < items.length && compare(items[end], items[end - 1]) < 0 === falls);
    for (let left = low, right = end - 1; falls && left < right; left++, right--) {
      const item = items[left];
      items[left] = items[right];
      items[right] = item;
    }
  }
  for (; end < least && end < items.length; end++) {
    const item = items[end];
    let left = low;
    for (let right = end; left < right; ) {
      const middle = (left + right) >> 1;
      if (compare(item, items[middle]) < 0) right = middle;
      else left = middle + 1;
    }
    for (let at = end; at > left; at--) items[at] = items[at - 1];
    items[left] = item;
  }
  return end;
}

/** Merges two neighbouring runs. Returns the new `patience`: the wins in a row after which it gallops.
 * @param {unknown[]} items @param {Compare} compare @param {number[]} bounds @param {number} patience */
function merge(items, compare, [low, middle, high], patience) {
  /** @type {Rest} */
  const first = { items: items.slice(low, middle), low: 0, high: middle - low, wins: 0 };
  /** @type {Rest} */
  const second = { items: items.slice(middle, high), low: 0, high: high - middle, wins: 0 };
  /** @param {unknown} key @param {boolean} fromLow */
  const placeInFirst = (key, fromLow) => gallop(first, fromLow, (item) => !(compare(key, item) < 0));
  /** @param {unknown} key @param {boolean} fromLow */
  const placeInSecond = (key, fromLow) => gallop(second, fromLow, (item) => compare(item, key) < 0);

  first.low = placeInFirst(second.items[0], true);
  if (first.low === first.high) return patience;
  second.high = placeInSecond(first.items[first.high - 1], false);
  if (second.high === 0) return patience;

  const rises = first.high - first.low <= second.high;
  const [shorter, longer] = rises ? [first, second] : [second, first];
  let to = rises ? low + first.low : middle + second.high - 1;
  /** @param {Rest} rest */
  const next = (rest) => rest.items[rises ? rest.low : rest.high - 1];
  /** Returns whether there is more to compare. @param {Rest} rest @param {number} count */
  function take(rest, count) {
    if (rises) while (count--) items[to++] = rest.items[rest.low++];
    else while (count--) items[to--] = rest.items[--rest.high];
    return longer.high > longer.low && shorter.high - shorter.low > 1;
  }
  /** @param {Rest} rest @param {number} place */
  const takeUpTo = (rest, place) => take(rest, (rest.wins = rises ? place - rest.low : rest.high - place));

  let goesOn = take(longer, 1);
  while (goesOn) {
    const winner = compare(next(second), next(first)) < 0 ? longer : shorter;
    (winner === first ? second : first).wins = 0;
    goesOn = take(winner, 1);
    if (!goesOn || ++winner.wins < patience) continue;
    patience++;
    do {
      patience = Math.max(1, patience - 1);
      goesOn =
        takeUpTo(first, placeInFirst(next(second), rises)) &&
        take(second, 1) &&
        takeUpTo(second, placeInSecond(next(first), rises)) &&
        take(first, 1);
    } while (goesOn && Math.max(first.wins, second.wins) >= WINS_TO_GALLOP);
    if (goesOn) patience++;
    first.wins = second.wins = 0;
  }
  take(longer, longer.high - longer.low);
  take(shorter, shorter.high - shorter.low);
  return patience;
}

/** @param {unknown[]} items @param {Compare} compare */
function timSort(items, compare) {
  let scale = 1;
  while (items.length / scale >= 64) scale *= 2;
  const leastRun = Math.ceil(items.length / scale);
  /** Where the runs that are yet to be merged begin and end. */
  const bounds = [0];
  let patience = WINS_TO_GALLOP;
  /** @param {number} back 1 for the newest run */
  const size = (back) => (back < bounds.length ? bounds[bounds.length - back] - bounds[bounds.length - back - 1] : Infinity);
  /** @param {boolean} skipsNewest */
  function mergeTwo(skipsNewest) {
    const at = bounds.length - (skipsNewest ? 4 : 3);
    patience = merge(items, compare, bounds.slice(at, at + 3), patience);
    bounds.splice(at + 1, 1);
  }
  for (let end = 0; end < items.length; ) {
    bounds.push((end = makeRun(items, compare, end, end + leastRun)));
    while (bounds.length > 2) {
      const isUneven = size(3) <= size(2) + size(1) || (bounds.length > 4 && size(4) <= size(3) + size(2));
      if (!isUneven && size(2) > size(1)) break;
      mergeTwo(isUneven && size(3) < size(1));
    }
  }
  while (bounds.length > 2) mergeTwo(size(3) < size(1));
}

/** In place. Undefined goes to the end, and holes after it. @param {any} list @param {Compare} compare */
exports.sort = (list, compare) => {
  const { length } = list;
  const items = [];
  let present = 0;
  for (let i = 0; i < length; i++) {
    if (!(i in list)) continue;
    present++;
    const item = list[i];
    if (item !== undefined) items.push(item);
  }
  timSort(items, compare);
  for (let i = 0; i < present; i++) list[i] = items[i];
  for (let i = present; i < length; i++) delete list[i];
  return list;
};
