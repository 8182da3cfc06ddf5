// One step: its sentence, the phases and queues, the clock and the output.
'use strict';
const { all, byId, element, shortened } = require('./dom.js');
const { siteName } = require('./model.js');

/** @typedef {import('./model.js').Order} Order @typedef {import('./model.js').Step} Step */

const MOST_WAITERS = 6;
const MOST_PRINTED = 200;
const LONGEST_PRINT = 10000;

/** @param {string} className @param {string} label @param {string[]} details */
function chip(className, label, details) {
  return element(
    'li',
    `chip ${className}`,
    element('b', '', label),
    ' ',
    element('small', '', details.filter(Boolean).join(' · ')),
  );
}

/** @param {Order} order @param {Step} step */
function showWaiting(order, step) {
  const waiting = order.waiting(step.index, MOST_WAITERS);
  for (const list of all('.phase > ul, .queue > ul')) {
    const { first = [], count = 0 } = waiting[list.dataset.spot ?? ''];
    const items = [...Map.groupBy(first, ({ group }) => group)].flatMap(([group, waiters]) => {
      const chips = waiters.map((waiter) => {
        return chip(waiter.isNew ? 'new' : '', waiter.label, [siteName(order.recording, waiter), waiter.note]);
      });
      return group ? element('li', 'list', element('span', 'group', group), element('ul', '', ...chips)) : chips;
    });
    if (count > first.length)
      items.push(element('li', 'more', `and ${(count - first.length).toLocaleString('en')} more`));
    if (count && list.dataset.spot === 'backlog') items.unshift(element('li', 'group', 'waiting for a thread'));
    list.replaceChildren(...items);
  }
  byId('threads').textContent = `${waiting.threads.count} of ${order.recording.threads} busy`;
}

/** @param {Order} order @param {Step} step */
function showRunning(order, step) {
  const callback = step.callback < 0 ? null : order.step(step.callback);
  const [phase] = all(`[data-phase="${step.phase}"]`);
  const [queue] = all(`[data-queue="${callback?.queue}"]`);
  for (const box of all('[data-phase], [data-queue]')) box.ariaCurrent = box === phase || box === queue ? 'step' : null;
  const list = (queue ?? phase).querySelector('ul');
  const site = callback && siteName(order.recording, callback.origin);
  if (callback) list?.prepend(chip(`now ${callback.tint}`, `▶ ${callback.label}`, [site ?? '', 'running']));
  else if (step.duration) list?.prepend(chip(`now ${step.tint}`, step.heading, []));
  if (queue)
    phase
      .querySelector('ul')
      ?.prepend(element('li', 'more', `waits for the ${callback?.queue === 'tick' ? 'nextTick' : 'promise'} queue`));
}

/** @param {Order} order @param {Step} step */
function showOutput(order, step) {
  const printed = order.printed(step.index, MOST_PRINTED + 1);
  const box = byId('output');
  const pieces = printed.slice(-MOST_PRINTED).map(({ kind, index, text }) => {
    return element('span', index === step.index ? `${kind} new` : kind, shortened(text, LONGEST_PRINT));
  });
  box.replaceChildren(printed.length > MOST_PRINTED ? '…\n' : '', ...pieces);
  if (!pieces.length) box.append(element('i', 'aside', 'Nothing yet.'));
  // To the end, or to the start of a last piece that is taller than the box, such as an error with its stack.
  box.scrollTop = pieces.at(-1)?.offsetTop ?? 0;
}

/** @param {Order} order @param {Step} step */
function showStep(order, step) {
  const site = siteName(order.recording, step.kind === 'callback' || !step.running.line ? step.origin : step.running);
  const where = site && step.kind === 'callback' ? `scheduled by ${site}` : site;
  const isHidden = step.kind === 'callback' && !step.running.line && ['tick', 'promise'].includes(step.queue);
  const details = [where, isHidden ? 'its code is not in your source' : ''].filter(Boolean).join('; ');
  byId('heading').replaceChildren(step.heading, ' ', element('small', '', details));
  byId('caption').textContent = step.caption;
  byId('story').className = step.tint;
  const times = step.duration && step.kind !== 'early' ? [step.time, step.time + step.duration] : [step.time];
  byId('clock').textContent = `${times.map((time) => time.toLocaleString('en')).join(' → ')} ms`;
  byId('turn').textContent = step.turn ? `Turn ${step.turn.toLocaleString('en')}` : 'Before the first turn';
  byId('cause').disabled = step.cause < 0;
  showWaiting(order, step);
  showRunning(order, step);
  showOutput(order, step);
}

module.exports = { showStep };
