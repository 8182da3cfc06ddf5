// Every step as a block in the row of its phase. Where steps outnumber the columns, they share them.
'use strict';
const { byId, element } = require('./dom.js');

/** @typedef {import('./model.js').Order} Order */

const MOST_COLUMNS = 400;
// Enough to find each phase of a column, and few enough for a long run to open at once.
const SAMPLES_PER_COLUMN = 40;
const PIXELS_PER_TIME = 80;
const PIXELS_PER_NAME = 44;

/** @param {import('./model.js').Step} step */
const classOf = ({ kind, tint }) => (['sleep', 'schedule', 'cancel'].includes(kind) ? `${tint} pale` : tint);

/** @param {Order} order @param {string[]} lanes */
function drawBlocks(order, lanes) {
  const columns = Math.min(order.length, MOST_COLUMNS);
  const gap = columns < order.length ? 0 : 0.03;
  /** @type {Map<string, Set<string>>} */
  const outlines = new Map();
  for (let column = 0; column < columns; column++) {
    const from = Math.floor((column * order.length) / columns);
    const end = Math.min(Math.floor(((column + 1) * order.length) / columns), from + SAMPLES_PER_COLUMN);
    for (let index = from; index < end; index++) {
      const step = order.step(index);
      const className = classOf(step);
      const outline = `M${column + gap} ${lanes.indexOf(step.phase) + 0.04}h${1 - 2 * gap}v.92h${2 * gap - 1}z`;
      outlines.set(className, (outlines.get(className) ?? new Set()).add(outline));
    }
  }
  const paths = [...outlines].map(([className, parts]) => {
    const path = document.createElementNS(byId('blocks').namespaceURI, 'path');
    path.setAttribute('class', className);
    path.setAttribute('d', [...parts].join(''));
    return path;
  });
  byId('blocks').setAttribute('viewBox', `0 0 ${columns} ${lanes.length}`);
  byId('blocks').replaceChildren(...paths);
}

/** A word in each block, if they are wide enough. @param {Order} order @param {string[]} lanes */
function drawNames(order, lanes) {
  const length = byId('track').clientWidth / order.length < PIXELS_PER_NAME ? 0 : order.length;
  const names = Array.from({ length }, (_, index) => {
    const step = order.step(index);
    const word = step.kind === 'output' ? `“${step.text.trim()}”` : step.tint === 'lag' ? 'lag' : step.kind;
    const name = element(
      'span',
      classOf(step),
      step.kind === 'callback' || step.kind === 'schedule' ? step.label : word,
    );
    name.style.gridArea = `${lanes.indexOf(step.phase) + 1} / ${index + 1}`;
    name.title = step.heading;
    return name;
  });
  byId('names').replaceChildren(...names);
}

/** The clock, wherever it has moved and there is room to say so. @param {Order} order */
function drawTimes(order) {
  const room = Math.ceil((order.length * PIXELS_PER_TIME) / Math.max(byId('track').clientWidth, PIXELS_PER_TIME));
  const labels = [];
  for (let index = 0, shown = -1; index + room / 2 <= order.length; index++) {
    const { time } = order.step(index);
    if (time === shown) continue;
    const label = element('span', '', `${time.toLocaleString('en')} ms`);
    label.style.left = `${(100 * index) / order.length}%`;
    labels.push(label);
    shown = time;
    index += room - 1;
  }
  byId('times').replaceChildren(...labels);
}

/** @param {Order} order */
function drawTimeline(order) {
  // No step is ever in this phase.
  const lanes = order.recording.names.phases.filter((phase) => phase !== 'prepare');
  byId('lanes').replaceChildren(...lanes.map((lane) => element('span', '', lane)));
  drawBlocks(order, lanes);
  drawNames(order, lanes);
  drawTimes(order);
}

/** @param {Order} order @param {number} index */
function moveCursor(order, index) {
  Object.assign(byId('cursor').style, { left: `${(100 * index) / order.length}%`, width: `${100 / order.length}%` });
}

/** @param {(share: number) => void} onScrub */
function watchTimeline(onScrub) {
  const track = byId('track');
  /** @param {PointerEvent} event */
  const scrub = (event) => {
    const { left, width } = track.getBoundingClientRect();
    if (event.type === 'pointerdown') track.setPointerCapture(event.pointerId);
    if (track.hasPointerCapture(event.pointerId)) onScrub((event.clientX - left) / width);
  };
  track.addEventListener('pointerdown', scrub);
  track.addEventListener('pointermove', scrub);
}

module.exports = { drawTimeline, moveCursor, watchTimeline };
