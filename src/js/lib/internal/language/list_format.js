// Intl.ListFormat, in English. Packages word their messages with it.
'use strict';

/** What stands before the last item, for each type and style. @type {Record<string, string>} */
const JOINERS = { 'conjunction long': 'and', 'conjunction short': '&', 'disjunction long': 'or', 'disjunction short': 'or' };

exports.ListFormat = class ListFormat {
  #joiner;

  /** @param {unknown} [locale] */
  constructor(locale = 'en', { type = 'conjunction', style = 'long' } = {}) {
    this.#joiner = JOINERS[`${type} ${style}`];
    if ((locale !== 'en' && locale !== 'en-US') || !this.#joiner) {
      require('internal/refuse').refuse(`Intl.ListFormat for a ${style} ${type} in ${locale}`);
    }
  }

  /** @param {Iterable<string>} list */
  format(list = []) {
    const items = [...list];
    if (items.length < 3) return items.join(` ${this.#joiner} `);
    return `${items.slice(0, -1).join(', ')}, ${this.#joiner} ${items.at(-1)}`;
  }
};
require('internal/refuse').refuseRest(exports.ListFormat.prototype, 'Intl.ListFormat#', ['formatToParts', 'resolvedOptions']);
