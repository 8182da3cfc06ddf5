// The global `performance`, on the virtual clock.
'use strict';

const { elapsed, epoch } = require('binding/clock');
const { refuseRest } = require('internal/refuse');

/** @typedef {{name: string, entryType: string, startTime: number, duration: number, detail: unknown}} Entry */

/** @type {Entry[]} */
let entries = [];

/** @param {string | number} mark */
function timeOf(mark) {
  if (typeof mark === 'number') return mark;
  const found = entries.findLast((entry) => entry.entryType === 'mark' && entry.name === mark);
  if (!found) throw new DOMException(`The "${mark}" performance mark has not been set`, 'SyntaxError');
  return found.startTime;
}

/** @param {Entry} entry */
function record(entry) {
  entries.push(entry);
  entries.sort((one, other) => one.startTime - other.startTime);
  return entry;
}

/** @param {string} type @returns {(name?: string) => void} */
const clearer = (type) => (name) => {
  entries = entries.filter((entry) => entry.entryType !== type || (name !== undefined && entry.name !== name));
};

const performance = {
  timeOrigin: epoch,
  now: () => elapsed(),

  /** @param {string} name @param {{startTime?: number, detail?: unknown}} [options] */
  mark: (name, { startTime = elapsed(), detail = null } = {}) =>
    record({ name, entryType: 'mark', startTime, duration: 0, detail }),

  /** @param {string} name @param {any} [from] a mark or options @param {string} [to] */
  measure(name, from, to) {
    const { start, end, duration, detail = null } = typeof from === 'object' ? from : { start: from, end: to };
    const lasts = duration !== undefined;
    const endTime =
      end !== undefined ? timeOf(end) : lasts && start !== undefined ? timeOf(start) + duration : elapsed();
    const startTime = start !== undefined ? timeOf(start) : lasts ? endTime - duration : 0;
    return record({ name, entryType: 'measure', startTime, duration: endTime - startTime, detail });
  },

  getEntries: () => [...entries],
  /** @param {string} name @param {string} [type] */
  getEntriesByName: (name, type) =>
    entries.filter((entry) => entry.name === name && (type === undefined || entry.entryType === type)),
  /** @param {string} type */
  getEntriesByType: (type) => entries.filter((entry) => entry.entryType === type),
  clearMarks: clearer('mark'),
  clearMeasures: clearer('measure'),
};

refuseRest(performance, 'performance', ['eventLoopUtilization', 'markResourceTiming', 'timerify', 'toJSON']);

module.exports = { performance };
