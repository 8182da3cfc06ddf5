// fs.Stats and fs.Dirent.
'use strict';

const binding = require('binding/fs');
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

// A search must tell schedules apart by when files were written only if the script looks.
const CLOCK_TIMES = TIMES.map((name, index) =>
  onFirstUse(`${name}Ms`, (stats) => {
    binding.sawClockTime();
    return stats[STATUS][FIRST_TIME + index];
  }),
);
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

/** @param {number[]} status as the binding gives it */
function toStats(status) {
  const stats = Object.create(Stats.prototype);
  stats.dev = DEVICE;
  stats.mode = status[0];
  stats.nlink = status[1];
  stats.uid = binding.USER;
  stats.gid = binding.USER;
  stats.rdev = 0;
  stats.blksize = BLOCK;
  stats.ino = status[2];
  stats.size = status[3];
  stats.blocks = status[0] >> 12 === KINDS.isSymbolicLink ? 0 : Math.ceil(status[3] / BLOCK) * 8;
  for (let i = 0; i < TIMES.length; i++) {
    if ((status[FROM_CLOCK] >> i) & 1) Object.defineProperty(stats, TIME_FIELDS[i], CLOCK_TIMES[i]);
    else stats[TIME_FIELDS[i]] = status[FIRST_TIME + i];
  }
  if (major < 22) Object.defineProperties(stats, DATES);
  return Object.defineProperty(stats, STATUS, { value: status });
}

/** @param {number[]} status */
function toBigIntStats(status) {
  const plain = toStats(status);
  const stats = Object.defineProperty(Object.create(BigIntStats.prototype), STATUS, { value: status });
  for (const name of FIELDS) stats[name] = BigInt(plain[name]);
  for (const [unit, perMs] of /** @type {const} */ ([
    ['Ms', 1n],
    ['Ns', 1000000n],
  ])) {
    for (const name of TIMES) {
      const inUnit = () => (BigInt(Math.round(plain[`${name}Ms`] * 1000)) * perMs) / 1000n;
      Object.defineProperty(stats, name + unit, onFirstUse(name + unit, inUnit));
    }
  }
  return stats;
}

/** @param {any} name @param {number} kind the top bits of its mode @param {string} folder */
const toDirent = (name, kind, folder) => new /** @type {any} */ (Dirent)(name, ENTRY_TYPES[kind], folder);

module.exports = { Dirent, Stats, toBigIntStats, toDirent, toStats };
