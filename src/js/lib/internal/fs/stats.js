// fs.Stats and fs.Dirent.
'use strict';

const binding = require('binding/fs');
const { copy } = require('binding/values');
const { major } = require('internal/profile');

const KINDS = {
  isFIFO: 1,
  isCharacterDevice: 2,
  isDirectory: 4,
  isBlockDevice: 6,
  isFile: 8,
  isSymbolicLink: 10,
  isSocket: 12,
};
const TIMES = ['atime', 'mtime', 'ctime', 'birthtime'];
const FIELDS = ['dev', 'mode', 'nlink', 'uid', 'gid', 'rdev', 'blksize', 'ino', 'size', 'blocks'];
const [DEVICE, BLOCK] = [2049, 4096];
const [FIRST_TIME, FROM_CLOCK] = [4, 8];
const STATUS = Symbol('status');
const KIND = Symbol('type');

/** @param {object} object @param {string} name @param {unknown} value */
function settle(object, name, value) {
  Reflect.defineProperty(object, name, { value, enumerable: true, writable: true, configurable: true });
  return value;
}

/** @param {string} name @param {(stats: any) => unknown} compute @returns {PropertyDescriptor} */
const onFirstUse = (name, compute) => ({
  enumerable: true,
  configurable: true,
  get() {
    return settle(this, name, compute(this));
  },
  set(value) {
    settle(this, name, value);
  },
});

/** A search must tell schedules apart by when files were written only if the script looks. @param {any} stats @param {number} index */
function timeOf(stats, index) {
  if ((stats[STATUS][FROM_CLOCK] >> index) & 1) binding.sawClockTime();
  return stats[STATUS][FIRST_TIME + index];
}

const CLOCK_TIMES = TIMES.map((name, index) => onFirstUse(`${name}Ms`, (stats) => timeOf(stats, index)));
const TIME_FIELDS = TIMES.map((name) => `${name}Ms`);

/** @this {any} @param {number[]} values */
function Stats(...values) {
  [...FIELDS, ...TIME_FIELDS].forEach((name, index) => (this[name] = values[index]));
}

function BigIntStats() {}

/** @this {any} @param {any} name @param {number} type @param {string} path */
function Dirent(name, type, path) {
  this.name = name;
  if (major >= 20) this.parentPath = path;
  if (major >= 20 && major < 24) this.path = path;
  this[KIND] = type;
}

/** The `type` of a Dirent, by the top bits of a mode. @type {Record<number, number>} */
const ENTRY_TYPES = { 8: 1, 4: 2, 10: 3, 1: 4, 12: 5, 2: 6, 6: 7 };

const shared = {
  /** @this {any} */
  [Symbol.for('nodejs.util.inspect.custom')]() {
    for (const name of major < 22 ? [...TIME_FIELDS, ...TIMES] : TIME_FIELDS) void this[name];
    return this;
  },
};
for (const [name, kind] of Object.entries(KINDS)) {
  /** @type {any} */ (shared)[name] = /** @this {any} */ function () {
    return Number(this.mode) >> 12 === kind;
  };
  Dirent.prototype[name] = /** @this {any} */ function () {
    return this[KIND] === ENTRY_TYPES[kind];
  };
}
const DATES = Object.fromEntries(
  TIMES.map((name) => [name, onFirstUse(name, (stats) => new Date(Math.round(Number(stats[`${name}Ms`]))))]),
);
Object.defineProperties(shared, DATES);
Object.setPrototypeOf(Stats.prototype, shared);
Object.setPrototypeOf(BigIntStats.prototype, shared);

/** What stats are copied from. @param {Function} kind @param {(value: number) => unknown} convert @param {PropertyDescriptorMap} times */
function newModel(kind, convert, times) {
  const model = Object.create(kind.prototype);
  /** @type {Record<string, number>} */
  const fixed = { dev: DEVICE, uid: binding.USER, gid: binding.USER, blksize: BLOCK };
  for (const name of FIELDS) model[name] = convert(fixed[name] ?? 0);
  return Object.defineProperties(model, { ...times, [STATUS]: { writable: true } });
}

/** By which of the times came from the clock. @type {object[]} */
const MODELS = [];

/** @param {number} fromClock */
function modelFor(fromClock) {
  const plain = { value: 0, enumerable: true, writable: true, configurable: true };
  const times = Object.fromEntries(TIME_FIELDS.map((name, i) => [name, (fromClock >> i) & 1 ? CLOCK_TIMES[i] : plain]));
  return newModel(Stats, Number, { ...times, ...(major < 22 && DATES) });
}

// Those of a file from the disk, of one that the script made, and of that after utimes.
const ALL_FROM_CLOCK = 0b1111;
for (const fromClock of [0, ALL_FROM_CLOCK, 0b1100]) MODELS[fromClock] = modelFor(fromClock);

/** @type {PropertyDescriptorMap} */
const BIG_TIMES = {};
for (const [unit, perMs] of Object.entries({ Ms: 1n, Ns: 1000000n })) {
  TIMES.forEach((name, index) => {
    const inUnit = (/** @type {any} */ stats) => (BigInt(Math.round(timeOf(stats, index) * 1000)) * perMs) / 1000n;
    BIG_TIMES[name + unit] = onFirstUse(name + unit, inUnit);
  });
}
const BIG_MODEL = newModel(BigIntStats, BigInt, BIG_TIMES);

/** @param {object} model @param {number[]} status as the binding gives it @param {(value: number) => unknown} convert */
function fillIn(model, status, convert) {
  const stats = copy(model);
  stats.mode = convert(status[0]);
  stats.nlink = convert(status[1]);
  stats.ino = convert(status[2]);
  stats.size = convert(status[3]);
  if (status[0] >> 12 !== KINDS.isSymbolicLink) stats.blocks = convert(Math.ceil(status[3] / BLOCK) * 8);
  stats[STATUS] = status;
  return stats;
}

/** @param {number[]} status */
function toStats(status) {
  const fromClock = status[FROM_CLOCK];
  const stats = fillIn((MODELS[fromClock] ??= modelFor(fromClock)), status, Number);
  for (let i = 0; fromClock !== ALL_FROM_CLOCK && i < TIMES.length; i++) {
    if (!((fromClock >> i) & 1)) stats[TIME_FIELDS[i]] = status[FIRST_TIME + i];
  }
  return stats;
}

/** @param {number[]} status */
const toBigIntStats = (status) => fillIn(BIG_MODEL, status, BigInt);

/** @param {any} name @param {number} kind the top bits of its mode @param {string} folder */
const toDirent = (name, kind, folder) => new /** @type {any} */ (Dirent)(name, ENTRY_TYPES[kind], folder);

module.exports = { Dirent, Stats, toBigIntStats, toDirent, toStats };
