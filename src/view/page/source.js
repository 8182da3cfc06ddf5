// The source, with the running line and the line that scheduled it.
'use strict';
const { byId, element, reveal, shortened } = require('./dom.js');
const { linesOf } = require('./model.js');

// A longer file is drawn in parts of so many lines.
const PART = 1000;
const LONGEST_LINE = 2000;
const TOKENS =
  /(\/\/.*|(?<!\S)#(?:\s.*|$))|("(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'|`(?:\\.|[^`\\])*`)|\b(async|await|const|let|function|return|for|while|if|else|new|throw|try|catch|import|export|class|expect)\b/g;
// Comments and expectations give predict mode's answers away. A script's settings are comments too, and stay.
const SPOILER = /^\s*((\/\/\s*loopsim:\s*)?expect\s+[\w"]|\/\/(?!\s*loopsim:)|#(\s|$))/i;

/** @param {string} text @param {number} number */
function drawLine(text, number) {
  const code = element('code', '');
  let end = 0;
  for (const match of text.matchAll(TOKENS)) {
    code.append(
      text.slice(end, match.index),
      element('span', match[1] ? 'comment' : match[2] ? 'string' : 'keyword', match[0]),
    );
    end = match.index + match[0].length;
  }
  code.append(text.slice(end));
  const line = element(
    'div',
    SPOILER.test(text) ? 'line spoiler' : 'line',
    element('span', 'number', String(number)),
    code,
  );
  line.dataset.line = String(number);
  return line;
}

class SourcePane {
  /** @param {Recording} recording */
  constructor(recording) {
    this.words = recording.words;
    this.files = new Map(recording.sources.map(({ name, text }) => [name, linesOf(text)]));
    this.main = recording.sources[0].name;
    this.drawn = '';
  }

  /** @param {Word} file @param {number} line */
  draw(file, line) {
    const from = Math.floor(Math.max(line - 1, 0) / PART) * PART;
    if (this.drawn === `${file}:${from}`) return;
    this.drawn = `${file}:${from}`;
    const lines = this.files.get(file)?.slice(from, from + PART) ?? [];
    byId('source').replaceChildren(...lines.map((text, at) => drawLine(shortened(text, LONGEST_LINE), from + at + 1)));
    byId('source-title').textContent = this.files.size > 1 ? this.words[file] : 'Source';
  }

  /** @param {import('./model.js').Step} [step] */
  show(step) {
    const marks = Object.entries({ origin: step?.origin, running: step?.running });
    const focus = [step?.running, step?.origin].find((site) => site && this.files.has(site.file));
    const file = focus?.file ?? this.main;
    if (focus || !step || !this.drawn) this.draw(file, focus?.line ?? 0);
    const box = byId('source');
    for (const [mark, site] of marks) {
      box.querySelector(`.${mark}`)?.classList.remove(mark);
      const line = site?.file === file && box.querySelector(`[data-line="${site.line}"]`);
      if (!line) continue;
      line.classList.add(mark);
      reveal(box, line);
    }
  }
}

exports.SourcePane = SourcePane;
