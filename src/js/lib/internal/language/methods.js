// Built-in methods that the engine lacks or has in another form. Scripts live in UTC and in the locale en-US.
'use strict';

const { refuse } = require('internal/refuse');

const { getTime, toDateString, toISOString } = Date.prototype;

/** @param {string} method @param {unknown} locale @param {unknown} options */
function refuseOtherLocales(method, locale, options) {
  const isEnglish = locale === undefined || locale === 'en' || locale === 'en-US';
  if (!isEnglish || options !== undefined) refuse(`${method} with a locale or options (Intl)`);
}

/** @param {Date} date */
const timeOf = (date) => toISOString.call(date).slice(-13, -5);
/** @param {Date} date */
const zonedTime = (date) => `${timeOf(date)} GMT+0000 (Coordinated Universal Time)`;
/** @param {Date} date */
const localDate = (date) => `${date.getUTCMonth() + 1}/${date.getUTCDate()}/${date.getUTCFullYear()}`;
/** @param {Date} date */
const localTime = (date) =>
  `${date.getUTCHours() % 12 || 12}${timeOf(date).slice(2)} ${date.getUTCHours() < 12 ? 'AM' : 'PM'}`;

/** @param {(date: Date) => string} format @param {string} [localeMethod] */
function dateMethod(format, localeMethod) {
  /** @this {Date} @param {unknown} locale @param {unknown} options */
  return function (locale, options) {
    if (localeMethod) refuseOtherLocales(localeMethod, locale, options);
    return Number.isNaN(getTime.call(this)) ? 'Invalid Date' : format(this);
  };
}

exports.date = {
  toString: dateMethod((date) => `${toDateString.call(date)} ${zonedTime(date)}`),
  toTimeString: dateMethod(zonedTime),
  toLocaleString: dateMethod((date) => `${localDate(date)}, ${localTime(date)}`, 'Date#toLocaleString'),
  toLocaleDateString: dateMethod(localDate, 'Date#toLocaleDateString'),
  toLocaleTimeString: dateMethod(localTime, 'Date#toLocaleTimeString'),
};

exports.number = {
  /** @this {number | bigint} @param {unknown} locale @param {unknown} options */
  toLocaleString(locale, options) {
    refuseOtherLocales('Number#toLocaleString', locale, options);
    const value = this.valueOf();
    if (typeof value === 'number' && !Number.isFinite(value)) return String(value).replace('Infinity', '∞');
    // What is rounded is the shortest decimal form, not the exact binary value.
    const [mantissa, exponent = 0] = String(value).replace(/^-/, '').split('e');
    const [whole, fraction = ''] = mantissa.split('.');
    const shift = Number(exponent) + 4 - fraction.length;
    const digits = whole + fraction;
    const fourPlaces = BigInt(shift < 0 ? digits.slice(0, shift) : digits + '0'.repeat(shift));
    const rounded = String((fourPlaces + 5n) / 10n).padStart(4, '0');
    const sign = value < 0 || Object.is(value, -0) ? '-' : '';
    return `${sign}${rounded.slice(0, -3).replace(/\B(?=(\d{3})+$)/g, ',')}.${rounded.slice(-3)}`.replace(/\.?0{0,3}$/, '');
  },
};

/** ASCII in the order of the default collation. Case only breaks ties. */
const COLLATION = '\t\n\v\f\r _-,;:!?.\'"()[]{}@*/\\&#%`^+<=>|~$0123456789abcdefghijklmnopqrstuvwxyz';

/** @param {string} letter */
function rank(letter) {
  const found = COLLATION.indexOf(letter.toLowerCase());
  return found >= 0 ? found : refuse('String#localeCompare beyond ASCII (Intl)');
}

exports.string = {
  /** @this {string} @param {unknown} that @param {unknown} locale @param {unknown} options */
  localeCompare(that, locale, options) {
    refuseOtherLocales('String#localeCompare', locale, options);
    const [one, other] = [String(this), String(that)];
    let byCase = 0;
    for (let i = 0; i < one.length && i < other.length; i++) {
      if (one[i] === other[i]) continue;
      const byLetter = rank(one[i]) - rank(other[i]);
      if (byLetter) return Math.sign(byLetter);
      byCase ||= one[i] > other[i] ? -1 : 1;
    }
    return Math.sign(one.length - other.length) || byCase;
  },
};

/** @param {'LowerCase' | 'UpperCase'} kind */
function caseMethod(kind) {
  /** @this {string} @param {unknown} locale */
  return function (locale) {
    refuseOtherLocales(`String#toLocale${kind}`, locale, undefined);
    return String(this)[`to${kind}`]();
  };
}

exports.casing = { toLocaleLowerCase: caseMethod('LowerCase'), toLocaleUpperCase: caseMethod('UpperCase') };

exports.atomics = {
  /** With one thread, nothing can end a wait early. @param {any} array @param {number} index @param {any} value */
  wait(array, index, value, timeout = Infinity) {
    if (Atomics.load(array, index) !== value) return 'not-equal';
    if (!(timeout < 2 ** 31)) refuse('Atomics.wait with no time limit');
    require('binding/clock').busy(Math.ceil(Math.max(timeout, 0)));
    return 'timed-out';
  },
  waitAsync: () => refuse('Atomics.waitAsync'),
};

exports.array = {
  /** @param {any} items @param {(item: unknown, index: number) => unknown} [map] @param {unknown} [self] */
  async fromAsync(items, map, self) {
    if (map !== undefined && typeof map !== 'function') throw new TypeError(`${map} is not a function`);
    /** @type {unknown[]} */
    const array = [];
    if (items[Symbol.asyncIterator] ?? items[Symbol.iterator]) {
      for await (const item of items) array.push(map ? await map.call(self, item, array.length) : item);
      return array;
    }
    for (const pending of Array.from(items)) {
      const item = await pending;
      array.push(map ? await map.call(self, item, array.length) : item);
    }
    return array;
  },
};
