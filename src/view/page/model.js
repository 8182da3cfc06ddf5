// Reads the tables of a recording. What runs when, and why, was settled by the simulator.
'use strict';

const STEP_COLUMNS = 16;
const STAY_COLUMNS = 8;
const LAG_KINDS = ['stall', 'late', 'early'];
const NOTHING_IS_SLOW = 'Nothing is slow: code takes no time, and I/O ends as early as it can. ';

class Order {
  /** @param {Recording} recording @param {number} number */
  constructor(recording, number) {
    this.recording = recording;
    this.number = number;
    this.data = recording.orders[number];
    this.length = this.data.steps.length / STEP_COLUMNS;
    const isExtra = recording.hasExtra && number === recording.orders.length - 1;
    this.name = isExtra ? 'Your schedule' : `Order ${number + 1}`;
    this.lag = this.data.lag ? `${this.data.lag} ms of lag` : 'no lag';
    this.reason = this.data.reason || (this.data.lag ? '' : NOTHING_IS_SLOW);
  }

  /** @param {number} index */
  kind(index) {
    return this.recording.names.kinds[this.data.steps[index * STEP_COLUMNS]];
  }

  /** @param {number} index */
  step(index) {
    const { names, words } = this.recording;
    const row = this.data.steps.slice(index * STEP_COLUMNS, (index + 1) * STEP_COLUMNS);
    const kind = this.kind(index);
    const queue = names.queues[row[5]];
    return {
      index,
      kind,
      time: row[1],
      duration: row[2],
      turn: row[3],
      phase: names.phases[row[4]],
      queue,
      tint: LAG_KINDS.includes(kind) ? 'lag' : queue.split(' ')[0],
      label: words[row[6]],
      heading: words[row[7]],
      caption: words[row[8]],
      text: words[row[9]],
      running: { file: row[10], line: row[11] },
      origin: { file: row[12], line: row[13] },
      callback: row[14],
      cause: row[15],
    };
  }

  /** What waits at each spot: the first few, and how many in all. @param {number} index @param {number} most */
  waiting(index, most) {
    const { names, words } = this.recording;
    const { stays } = this.data;
    const spots = names.spots.map(() => ({ count: 0, first: /** @type {Waiter[]} */ ([]) }));
    for (let at = 0; at < stays.length; at += STAY_COLUMNS) {
      if (index < stays[at] || index >= stays[at + 1]) continue;
      const spot = spots[stays[at + 2]];
      if (spot.count++ >= most) continue;
      const [label, note, group] = stays.slice(at + 3, at + 6).map((word) => words[word]);
      spot.first.push({ label, note, group, file: stays[at + 6], line: stays[at + 7], isNew: stays[at] === index });
    }
    return Object.fromEntries(names.spots.map((name, number) => [name, spots[number]]));
  }

  /** The last few steps that print, up to this one. @param {number} index @param {number} most */
  printed(index, most) {
    const steps = [];
    for (let at = index; at >= 0 && steps.length < most; at--) {
      if (this.kind(at) === 'output' || this.kind(at) === 'stderr') steps.push(this.step(at));
    }
    return steps.reverse();
  }

  /** The nearest callback in that direction, or the end. @param {number} index @param {number} direction */
  callbackFrom(index, direction) {
    let at = index + direction;
    while (at > 0 && at < this.length - 1 && this.kind(at) !== 'callback') at += direction;
    return at;
  }
}

/** @param {string} text */
const linesOf = (text) => (text ? text.replace(/\n$/, '').split('\n') : []);

/** Names the file only if it is not the main one. @param {Recording} recording @param {{file: Word, line: number}} site */
function siteName({ sources, words }, { file, line }) {
  if (!line) return '';
  return file === sources[0].name ? `line ${line}` : `${words[file]}:${line}`;
}

/** @typedef {{label: string, note: string, group: string, file: Word, line: number, isNew: boolean}} Waiter */
/** @typedef {ReturnType<Order['step']>} Step */

exports.Order = Order;
exports.linesOf = linesOf;
exports.siteName = siteName;
