// The list of orders, each with its lag and its output.
'use strict';
const { button, byId, element, reveal, shortened } = require('./dom.js');
const { linesOf } = require('./model.js');

const LINES_SHOWN = 12;
const MOST_CARDS = 3;
const LONGEST_LINE = 32;

/** The lines that all orders begin with say nothing of any one. @param {string[][]} outputs */
function sharedLines([first, ...others]) {
  const count = first.findIndex((line, at) => others.some((lines) => lines[at] !== line));
  return others.length === 0 ? 0 : count < 0 ? first.length : count;
}

/** @param {string[]} lines @param {string[]} usual @param {number} shared */
function preview(lines, usual, shared) {
  const from = Math.max(0, Math.min(shared - 1, lines.length - LINES_SHOWN));
  const shown = lines.slice(from, from + LINES_SHOWN).map((line, at) => {
    const differs = line !== usual[from + at];
    return element('span', differs ? 'differs' : '', shortened(line, LONGEST_LINE));
  });
  if (!lines.length) return element('span', 'aside', 'prints nothing');
  return element('span', 'preview', from ? '…' : '', ...shown, from + LINES_SHOWN < lines.length ? '…' : '');
}

/** @param {import('./model.js').Order[]} orders @param {Go} go */
function listOrders(orders, go) {
  const { summary, failures } = orders[0].recording;
  const outputs = orders.map((order) => linesOf(order.data.out));
  const shared = sharedLines(outputs);
  const cards = orders.map(({ name, lag, number, data }) => {
    const title = element(
      'span',
      'name',
      element('b', '', name),
      ' ',
      element('span', data.lag ? 'lag' : 'aside', lag),
    );
    if (data.error) title.append(' ', element('span', 'fails', data.hasVerdict ? 'fails' : 'no verdict'));
    return button('order', () => go({ order: number, step: 0 }), title, preview(outputs[number], outputs[0], shared));
  });
  byId('summary').textContent = summary;
  byId('choice').classList.toggle('many', orders.length > MOST_CARDS);
  byId('invitation').hidden = orders.length === 1;
  byId('orders').replaceChildren(...cards);
  byId('failures').replaceChildren(
    ...failures.map(({ message, line, order }) => {
      const link =
        order < 0 ? '' : button('link', () => go({ mode: 'step', order, step: 0 }), `See order ${order + 1}`);
      return element('li', '', line ? `Line ${line}: ` : '', `${message} `, link);
    }),
  );
}

/** @param {import('./model.js').Order} order */
function showChosenOrder({ number, data, reason }) {
  const cards = [...byId('orders').children];
  cards.forEach((card, at) => card.setAttribute('aria-pressed', String(at === number)));
  reveal(byId('orders'), cards[number]);
  const cut = data.isCut ? 'This run is too long for the page, so the steps before its end are left out.' : '';
  byId('reason').replaceChildren(
    ...(reason ? [element('b', '', 'Why this order: '), reason] : []),
    ...(data.error
      ? [element('span', 'fails', `${data.hasVerdict ? 'It fails' : 'No verdict'}: ${data.error}`), ' ']
      : []),
    cut,
  );
}

module.exports = { listOrders, showChosenOrder };
