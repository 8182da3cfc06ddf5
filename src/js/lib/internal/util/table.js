// The text of console.table.
'use strict';

const { getStringWidth, inspect } = require('internal/inspect');
const { isMap, isMapIterator, isSet, isSetIterator } = require('util/types');
const { validateArray } = require('internal/validators');

/** @param {any} value @returns {string} */
function show(value) {
  const wide = typeof value === 'object' && value !== null && !Array.isArray(value) && Object.keys(value).length > 2;
  return inspect(value, { depth: wide ? -1 : 0, maxArrayLength: 3, breakLength: Infinity });
}

/** Each column begins with its heading. @param {any} data @param {string[]} [only] @returns {string[][]} */
function columnsOf(data, only) {
  if (isMap(data) || isSet(data) || isMapIterator(data) || isSetIterator(data)) {
    const isCollection = isMap(data) || isSet(data);
    const [flat, paired] = isCollection
      ? [isMap(data) ? [...data].flat() : [...data], isMap(data)]
      : require('internal/util/engine').previewEntries(data, true);
    /** @type {string[]} */
    const cells = flat.map(show);
    const values = paired ? cells.filter((_, i) => i % 2 === 1) : cells;
    const keys = paired ? [['Key', ...cells.filter((_, i) => i % 2 === 0)]] : [];
    return [['(iteration index)', ...values.map((_, i) => `${i}`)], ...keys, ['Values', ...values]];
  }
  const indexes = Object.keys(data);
  const rows = indexes.map((index) => data[index]);
  const isRecord = (/** @type {unknown} */ row) => Object(row) === row;
  const headings = Object.keys(
    Object.fromEntries((only ?? rows.filter(isRecord).flatMap(Object.keys)).map((key) => [key])),
  );
  return [
    ['(index)', ...indexes],
    ...headings.map((key) => [
      key,
      ...rows.map((row) => (isRecord(row) && Object.hasOwn(row, key) ? show(row[key]) : '')),
    ]),
    ...(only || rows.every(isRecord) ? [] : [['Values', ...rows.map((row) => (isRecord(row) ? '' : show(row)))]]),
  ];
}

/** @param {object} data @param {string[]} [only] the columns to show */
module.exports = function table(data, only) {
  if (only !== undefined) validateArray(only, 'properties');
  const columns = columnsOf(data, only);
  const widths = columns.map((cells) => cells.reduce((most, cell) => Math.max(most, getStringWidth(cell)), 0));
  const centred = require('internal/profile').major < 22;
  /** @param {string} cell @param {number} width */
  function pad(cell, width) {
    const spare = width - getStringWidth(cell);
    const left = centred ? Math.floor(spare / 2) : 0;
    return ' '.repeat(left) + cell + ' '.repeat(spare - left);
  }
  const rule = (/** @type {string} */ [left, middle, right]) =>
    left + widths.map((width) => '─'.repeat(width + 2)).join(middle) + right;
  const [head, ...body] = columns[0].map(
    (_, row) => `│ ${columns.map((cells, i) => pad(cells[row], widths[i])).join(' │ ')} │`,
  );
  return [rule('┌┬┐'), head, rule('├┼┤'), ...body, rule('└┴┘')].join('\n');
};
