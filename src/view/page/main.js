// Keeps the reader's place, in step with the address, and has the other modules draw it.
'use strict';
const { showComparison } = require('./compare.js');
const { all, byId } = require('./dom.js');
const { Order } = require('./model.js');
const { listOrders, showChosenOrder } = require('./orders.js');
const { Player } = require('./player.js');
const { startPlayground } = require('./playground.js');
const { Quiz } = require('./predict.js');
const { SourcePane } = require('./source.js');
const { showStep } = require('./stage.js');
const { drawTimeline, moveCursor } = require('./timeline.js');

const MODES = ['step', 'compare', 'predict'];
// Browsers limit how often a page may change its address.
const ADDRESS_DELAY_MS = 120;

/** @type {View} */
const view = { mode: 'step', order: 0, other: 1, step: 0 };
/** @type {Order[]} */
let orders = [];
/** @type {Order | undefined} */
let drawnOrder;
/** @type {SourcePane} */
let source;
/** @type {Editor | undefined} */
let editor;
let addressTimer = 0;
const player = new Player(view, () => orders[view.order], go);

/** @returns {View} */
function viewInAddress() {
  const address = new URLSearchParams(location.hash.slice(1));
  /** @param {string} key @param {number} otherwise */
  const number = (key, otherwise) => (Number.parseInt(address.get(key) ?? '', 10) || otherwise + 1) - 1;
  const mode = MODES.find((known) => known === address.get('mode')) ?? 'step';
  return {
    mode,
    order: number('order', orders[0]?.recording.opening ?? 0),
    other: number('with', 1),
    step: number('step', 0),
  };
}

function writeAddress() {
  const mode = view.mode === 'step' ? '' : `&mode=${view.mode}`;
  const other = view.mode === 'compare' ? `&with=${view.other + 1}` : '';
  history.replaceState(null, '', `#order=${view.order + 1}&step=${view.step + 1}${mode}${other}`);
}

function draw() {
  const order = orders[view.order];
  const step = view.mode === 'step' ? order.step(view.step) : undefined;
  byId('main').dataset.mode = view.mode;
  for (const tab of all('#modes button')) tab.ariaPressed = String(tab.dataset.mode === view.mode);
  if (order !== drawnOrder) showChosenOrder(order);
  source.show(step);
  editor?.mark(step?.running.line ?? 0, step?.origin.line ?? 0);
  if (view.mode === 'compare') showComparison(orders, view, go);
  if (step) {
    if (order !== drawnOrder) drawTimeline(order);
    showStep(order, step);
    player.show(order, step);
    moveCursor(order, step.index);
  }
  drawnOrder = step && order;
}

/** @param {Partial<View>} change */
function go(change) {
  if (!orders.length) return;
  /** @param {number} value @param {number} count */
  const within = (value, count) => Math.max(0, Math.min(value, count - 1));
  const before = view.order;
  Object.assign(view, change);
  view.order = within(view.order, orders.length);
  view.other = within(view.other, orders.length);
  if (view.other === view.order)
    view.other = within(before === view.order ? Number(view.order === 0) : before, orders.length);
  view.step = within(view.step, orders[view.order].length);
  player.pause();
  draw();
  clearTimeout(addressTimer);
  addressTimer = window.setTimeout(writeAddress, ADDRESS_DELAY_MS);
}

/** @param {Recording} recording @param {boolean} keepsPlace */
function open(recording, keepsPlace) {
  const isFirst = orders.length === 0;
  const name = recording.words[recording.sources[0].name];
  orders = recording.orders.map((_, number) => new Order(recording, number));
  source = new SourcePane(recording);
  new Quiz(recording.questions, go);
  document.title = `${name} · loopsim`;
  byId('title').textContent = name;
  listOrders(orders, go);
  go(isFirst ? viewInAddress() : keepsPlace ? {} : { order: 0, step: 0 });
}

/** @param {string} id @param {boolean} isOn */
function addSwitch(id, isOn) {
  const set = (/** @type {boolean} */ value) =>
    (byId(id).ariaPressed = document.documentElement.dataset[id] = String(value));
  byId(id).addEventListener('click', () => set(byId(id).ariaPressed !== 'true'));
  set(isOn);
}

addSwitch('dark', matchMedia('(prefers-color-scheme: dark)').matches);
addSwitch('large', false);
byId('help').addEventListener('click', () => byId('about').showModal());
for (const tab of all('#modes button')) tab.addEventListener('click', () => go({ mode: tab.dataset.mode }));
addEventListener('hashchange', () => go(viewInAddress()));
addEventListener('resize', () => drawnOrder && drawTimeline(drawnOrder));

/** @type {Recording | Playground} */
const data = JSON.parse(byId('data').textContent);
if ('lessons' in data) startPlayground(data, open).then((started) => (editor = started));
else open(data, true);
