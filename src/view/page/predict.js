// Predict mode. The simulator wrote the questions and their answers; this asks them.
'use strict';
const { button, byId, element, shortened } = require('./dom.js');

const NOTHING_LEFT = -2;
const LONGEST_LINE = 200;

/** @param {Choice} choice */
const nameOf = ({ line }) => (line === undefined ? 'Nothing more' : `“${shortened(line, LONGEST_LINE)}”`);

class Quiz {
  /** @param {Choice[][]} questions @param {Go} go */
  constructor(questions, go) {
    this.questions = questions;
    this.go = go;
    /** @type {{choice: Choice, atFirstTry: boolean}[]} */
    this.path = [];
    /** @type {Set<Choice>} */
    this.wrong = new Set();
    byId('undo').onclick = () => this.goBackTo(this.path.length - 1);
    byId('restart').onclick = () => this.goBackTo(0);
    this.goBackTo(0);
  }

  /** @param {number} length */
  goBackTo(length) {
    this.path.length = Math.max(length, 0);
    this.wrong.clear();
    byId('answer').replaceChildren();
    this.show();
  }

  /** @param {Choice} choice */
  pick(choice) {
    const isRight = choice.verdict !== 'never';
    if (isRight) {
      this.path.push({ choice, atFirstTry: this.wrong.size === 0 });
      this.wrong.clear();
    } else {
      this.wrong.add(choice);
    }
    const { order, step } = choice;
    const verdict = element('b', '', `${isRight ? '✓' : '✗'} ${nameOf(choice)} next: ${choice.answer}.`);
    const link =
      step < 0 ? '' : button('link', () => this.go({ mode: 'step', order, step }), 'See this moment in the loop');
    byId('answer').replaceChildren(element('div', choice.verdict, verdict, element('p', '', choice.why), link));
    this.show();
    byId('question').focus({ preventScroll: true });
  }

  show() {
    const { path } = this;
    const number = path.at(-1)?.choice.next ?? (this.questions.length ? 0 : NOTHING_LEFT);
    const choices = this.questions[number] ?? [];
    byId('question').textContent =
      number >= 0
        ? `Which line can this program print ${path.length ? 'next' : 'first'}?`
        : !path.length
          ? 'This program prints nothing, so there is nothing to predict.'
          : number === NOTHING_LEFT
            ? 'That is the whole output, in an order that Node can really give.'
            : 'The questions end here.';
    byId('choices').replaceChildren(
      ...choices.map((choice) => {
        const text =
          choice.line === undefined
            ? element('i', '', 'nothing more')
            : element('code', '', shortened(choice.line, LONGEST_LINE) || '(an empty line)');
        return button(this.wrong.has(choice) ? 'wrong' : '', () => this.pick(choice), text);
      }),
    );
    byId('guessed').replaceChildren(
      ...path.map(({ choice }) =>
        element(
          'li',
          choice.verdict,
          element('code', '', shortened(choice.line ?? '(nothing more)', LONGEST_LINE)),
          ' ',
          element('small', '', choice.answer),
        ),
      ),
    );
    const hits = path.filter(({ atFirstTry }) => atFirstTry).length;
    byId('score').textContent = path.length ? `${hits} of ${path.length} at the first try` : '';
    byId('undo').ariaDisabled = byId('restart').ariaDisabled = String(path.length === 0);
  }
}

module.exports = { Quiz };
