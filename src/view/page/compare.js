// Two orders side by side, from the first step that they do not share.
'use strict';
const { button, byId, counted, element } = require('./dom.js');
const { siteName } = require('./model.js');

/** @typedef {import('./model.js').Order} Order */

const STEPS_AT_ONCE = 100;

/** @param {Order} order @param {number} index */
function identity(order, index) {
  const { heading, text, phase, running, origin, cause } = order.step(index);
  return [heading, text, phase, running.line, origin.line, cause].join();
}

/** @param {Order} left @param {Order} right */
function sharedSteps(left, right) {
  let count = 0;
  while (count < Math.min(left.length, right.length) && identity(left, count) === identity(right, count)) count++;
  return count;
}

/** @param {Order} order @param {number} from @param {Go} go @returns {HTMLElement[]} */
function rows(order, from, go) {
  const end = Math.min(order.length, from + STEPS_AT_ONCE);
  const made = Array.from({ length: end - from }, (_, at) => {
    const step = order.step(from + at);
    const site = siteName(order.recording, step.running.line ? step.running : step.origin);
    const details = [`${step.time} ms`, step.phase, site].filter(Boolean).join(' · ');
    const explains = step.kind === 'callback' || step.tint === 'lag';
    return button(
      `row ${step.tint} ${step.kind}`,
      () => go({ mode: 'step', order: order.number, step: step.index }),
      element('b', '', step.heading),
      ' ',
      element('small', '', details),
      explains ? element('span', '', step.caption) : '',
    );
  });
  if (end === order.length) return made;
  const more = button(
    '',
    () => more.replaceWith(...rows(order, end, go)),
    `Show more of ${counted(order.length - end, 'step')}`,
  );
  return [...made, more];
}

/** @param {Order[]} orders @param {View} view @param {Go} go */
function showComparison(orders, view, go) {
  const pair = { left: orders[view.order], right: orders[view.other] };
  const shared = sharedSteps(pair.left, pair.right);
  byId('sides').hidden = orders.length === 1;
  byId('parting').textContent =
    orders.length === 1
      ? 'Only one order was found, so there is nothing to compare.'
      : `They share their first ${counted(shared, 'step')}. Click a step to see the whole loop at that moment.`;
  for (const [side, order] of Object.entries(pair)) {
    byId(side).replaceChildren(...orders.map(({ name, lag }) => new Option(`${name}, ${lag}`)));
    byId(side).selectedIndex = order.number;
    byId(side).onchange = () => go({ [side === 'left' ? 'order' : 'other']: byId(side).selectedIndex });
    byId(`${side}-side`).replaceChildren(element('p', 'why', order.reason), ...rows(order, shared, go));
  }
}

module.exports = { showComparison };
