// The buttons, the slider and the keys that move through an order.
'use strict';
const { byId } = require('./dom.js');
const { watchTimeline } = require('./timeline.js');

// Long enough to read a sentence; a long run speeds up to end in about two minutes.
const SLOWEST_STEP_MS = 1600;
const FASTEST_STEP_MS = 30;
const WHOLE_PLAY_MS = 120000;

class Player {
  /** @param {View} view @param {() => import('./model.js').Order | undefined} currentOrder @param {Go} go */
  constructor(view, currentOrder, go) {
    this.view = view;
    this.currentOrder = currentOrder;
    this.go = go;
    this.timer = 0;
    /** @type {Record<string, (order: import('./model.js').Order) => number>} */
    const targets = {
      first: () => 0,
      back: () => view.step - 1,
      next: () => view.step + 1,
      last: (order) => order.length - 1,
      cause: (order) => order.step(view.step).cause,
    };
    for (const [id, target] of Object.entries(targets)) byId(id).addEventListener('click', () => this.jump(target));
    byId('slider').addEventListener('input', () => this.jump(() => byId('slider').valueAsNumber - 1));
    byId('play').addEventListener('click', () => (this.timer ? this.pause() : this.play()));
    watchTimeline((share) => this.jump((order) => Math.floor(share * order.length)));
    addEventListener('keydown', (event) => this.onKey(event));
  }

  /** @param {(order: import('./model.js').Order) => number} target */
  jump(target) {
    const order = this.currentOrder();
    if (order) this.go({ step: target(order) });
  }

  play() {
    const length = this.currentOrder()?.length;
    if (!length) return;
    if (this.view.step === length - 1) this.go({ step: 0 });
    const advance = () => {
      this.go({ step: this.view.step + 1 });
      if (this.view.step < length - 1) this.play();
    };
    this.timer = window.setTimeout(
      advance,
      Math.min(SLOWEST_STEP_MS, Math.max(FASTEST_STEP_MS, WHOLE_PLAY_MS / length)),
    );
    byId('play').textContent = 'Pause';
  }

  pause() {
    clearTimeout(this.timer);
    this.timer = 0;
    byId('play').textContent = 'Play';
  }

  /** @param {KeyboardEvent} event */
  onKey(event) {
    const target = /** @type {HTMLElement} */ (event.target);
    const isTaken = target.closest(event.key === ' ' ? 'button, select, dialog, #editor' : 'select, dialog, #editor');
    if (isTaken || event.ctrlKey || event.metaKey || event.altKey || this.view.mode !== 'step') return;
    const { step, order } = this.view;
    /** @param {number} direction */
    const move = (direction) =>
      this.jump((current) => (event.shiftKey ? current.callbackFrom(step, direction) : step + direction));
    const action = {
      ArrowRight: () => move(1),
      ArrowLeft: () => move(-1),
      Home: () => byId('first').click(),
      End: () => byId('last').click(),
      ' ': () => byId('play').click(),
      ']': () => this.go({ order: order + 1, step: 0 }),
      '[': () => this.go({ order: order - 1, step: 0 }),
    }[event.key];
    if (!action) return;
    event.preventDefault();
    action();
  }

  /** @param {import('./model.js').Order} order @param {import('./model.js').Step} step */
  show({ length }, { index, heading }) {
    const position = `Step ${(index + 1).toLocaleString('en')} of ${length.toLocaleString('en')}`;
    Object.assign(byId('slider'), { max: length, value: index + 1, ariaValueText: `${position}: ${heading}` });
    byId('position').textContent = position;
    // A disabled button would drop the keyboard's focus.
    byId('first').ariaDisabled = byId('back').ariaDisabled = String(index === 0);
    byId('next').ariaDisabled = byId('last').ariaDisabled = String(index === length - 1);
  }
}

module.exports = { Player };
