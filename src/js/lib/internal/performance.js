// The global `performance`, on the virtual clock.
'use strict';

const { elapsed, epoch } = require('binding/clock');
const { refuse, refuseRest } = require('internal/refuse');
const { setImmediate } = require('timers');

/** Node's own start takes time, and programs take a reading of 0 for "no time yet". */
const START_MS = 20;
const now = () => START_MS + elapsed();

/** @typedef {{name: string, entryType: string, startTime: number, duration: number, detail: unknown}} Entry */

class PerformanceEntry {
  toJSON() {
    return { ...this };
  }
}
class PerformanceMark extends PerformanceEntry {}
class PerformanceMeasure extends PerformanceEntry {}

/** The queries of a list of entries. @param {() => Entry[]} all */
const queriesOf = (all) => ({
  getEntries: () => [...all()],
  /** @param {string} name @param {string} [type] */
  getEntriesByName: (name, type) =>
    all().filter((entry) => entry.name === name && (type === undefined || entry.entryType === type)),
  /** @param {string} type */
  getEntriesByType: (type) => all().filter((entry) => entry.entryType === type),
});

/** @param {Entry} one @param {Entry} other */
const byStart = (one, other) => one.startTime - other.startTime;

/** @type {Set<PerformanceObserver>} */
const observers = new Set();
/** Those with entries to hear of, in one immediate. @type {Set<PerformanceObserver>} */
const pending = new Set();
let isDeliveryQueued = false;

class PerformanceObserver {
  #callback;
  /** @type {string[]} */
  #types = [];
  /** @type {Entry[]} */
  #unheard = [];

  /** @param {Function} callback */
  constructor(callback) {
    require('internal/validators').validateFunction(callback, 'callback');
    this.#callback = callback;
  }

  /** @param {{entryTypes?: string[], type?: string, buffered?: boolean}} options */
  observe({ entryTypes, type, buffered }) {
    this.#types = entryTypes ? [...entryTypes] : [...this.#types, String(type)];
    const other = this.#types.find((each) => each !== 'mark' && each !== 'measure');
    if (other) refuse(`PerformanceObserver for '${other}'`);
    observers.add(this);
    if (buffered && type) for (const entry of performance.getEntriesByType(type)) PerformanceObserver.offer(this, entry);
  }

  disconnect() {
    observers.delete(this);
    pending.delete(this);
    this.#types = [];
    this.#unheard = [];
  }

  takeRecords() {
    return this.#unheard.splice(0);
  }

  /** @param {PerformanceObserver} observer @param {Entry} entry */
  static offer(observer, entry) {
    if (!observer.#types.includes(entry.entryType)) return;
    observer.#unheard.push(entry);
    pending.add(observer);
    if (isDeliveryQueued) return;
    isDeliveryQueued = true;
    setImmediate(function deliverEntries() {
      isDeliveryQueued = false;
      const due = [...pending];
      pending.clear();
      for (const each of due) {
        const heard = each.takeRecords().sort(byStart);
        each.#callback(queriesOf(() => heard), each);
      }
    });
  }
}

/** @type {Entry[]} */
let entries = [];

/** @param {string | number} mark */
function timeOf(mark) {
  if (typeof mark === 'number') return mark;
  const found = entries.findLast((entry) => entry.entryType === 'mark' && entry.name === mark);
  if (!found) throw new DOMException(`The "${mark}" performance mark has not been set`, 'SyntaxError');
  return found.startTime;
}

/** @param {Entry} fields */
function record(fields) {
  const entry = Object.assign(fields.entryType === 'mark' ? new PerformanceMark() : new PerformanceMeasure(), fields);
  entries.splice(entries.findLastIndex((each) => byStart(each, entry) <= 0) + 1, 0, entry);
  for (const observer of observers) PerformanceObserver.offer(observer, entry);
  return entry;
}

/** @param {string} type @returns {(name?: string) => void} */
const clearer = (type) => (name) => {
  entries = entries.filter((entry) => entry.entryType !== type || (name !== undefined && entry.name !== name));
};

const performance = {
  timeOrigin: epoch - START_MS,
  now,

  /** @param {string} name @param {{startTime?: number, detail?: unknown}} [options] */
  mark: (name, { startTime = now(), detail = null } = {}) =>
    record({ name, entryType: 'mark', startTime, duration: 0, detail }),

  /** @param {string} name @param {any} [from] a mark or options @param {string} [to] */
  measure(name, from, to) {
    const { start, end, duration, detail = null } = typeof from === 'object' ? from : { start: from, end: to };
    const lasts = duration !== undefined;
    const endTime =
      end !== undefined ? timeOf(end) : lasts && start !== undefined ? timeOf(start) + duration : now();
    const startTime = start !== undefined ? timeOf(start) : lasts ? endTime - duration : 0;
    return record({ name, entryType: 'measure', startTime, duration: endTime - startTime, detail });
  },

  ...queriesOf(() => entries),
  clearMarks: clearer('mark'),
  clearMeasures: clearer('measure'),
};

refuseRest(performance, 'performance', ['eventLoopUtilization', 'markResourceTiming', 'timerify', 'toJSON']);

Object.defineProperty(performance, 'nodeTiming', { get: () => refuse('performance.nodeTiming') });

module.exports = { PerformanceEntry, PerformanceMark, PerformanceMeasure, PerformanceObserver, performance };
