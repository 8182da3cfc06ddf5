// The editor and the lessons of `loopsim serve`. Each edit is sent to the server, which answers with a recording.
'use strict';
const { byId, element } = require('./dom.js');

const FIRST_LESSON = 'interview.js';
const TYPING_PAUSE_MS = 25;
const DRAFT_KEY = 'loopsim draft';

/** @param {string} name */
const endingOf = (name) => name.slice(name.lastIndexOf('.') + 1);

/** @param {'status' | 'problem'} id @param {string} text */
function say(id, text) {
  Object.assign(byId(id), { textContent: text, hidden: !text });
  if (id === 'problem') byId('main').classList.toggle('stale', Boolean(text));
}

class Session {
  /** @param {Playground} playground @param {(recording: Recording, keepsPlace: boolean) => void} onRecording */
  constructor(playground, onRecording) {
    this.playground = playground;
    this.onRecording = onRecording;
    this.tab = crypto.randomUUID();
    this.edits = 0;
    this.timer = 0;
    this.editor = loopsimEditor.createEditor(byId('editor'), () => {
      byId('lesson').value = '';
      this.edits++;
      clearTimeout(this.timer);
      this.timer = window.setTimeout(() => this.simulate(false), TYPING_PAUSE_MS);
    });
    byId('lesson').append(new Option('Your own', ''), ...playground.lessons.map(({ name }) => new Option(name)));
    byId('version').append(...playground.versions.map((major) => new Option(String(major))));
    byId('lesson').onchange = () => this.open(byId('lesson').value);
    byId('version').onchange = () => this.simulate(false);
    byId('language').onchange = () => {
      this.editor.setLanguage(byId('language').value);
      this.simulate(false);
    };
    byId('playground').hidden = byId('editor').hidden = false;
    byId('main').classList.add('editing');
    const linked = new URLSearchParams(location.search).get('lesson');
    this.open(linked ?? (sessionStorage.getItem(DRAFT_KEY) ? '' : FIRST_LESSON), true);
  }

  /** The name '' opens what was last typed, which a lesson or a reload does not lose. @param {string} name */
  open(name, keepsPlace = false) {
    const lesson = this.playground.lessons.find((known) => known.name === name);
    const draft = JSON.parse(sessionStorage.getItem(DRAFT_KEY) ?? '{"name": "script.js", "text": ""}');
    const { name: file, text } = lesson ?? draft;
    byId('lesson').value = lesson ? name : '';
    byId('language').value = endingOf(file);
    this.editor.open(text, endingOf(file));
    this.simulate(keepsPlace);
  }

  /** @param {string} name @param {Blob} body @param {string} search @returns {Promise<Recording | {problem: string}>} */
  async ask(name, body, search) {
    const { largestProgram } = this.playground;
    if (body.size > largestProgram)
      return { problem: `The playground takes programs of up to ${largestProgram / 1024} KiB.` };
    const query = new URLSearchParams({ name, node: byId('version').value, search, tab: this.tab });
    try {
      return await (await fetch(`/orders?${query}`, { method: 'POST', body })).json();
    } catch {
      return { problem: 'The server does not answer. Is loopsim serve still running?' };
    }
  }

  /** A quick search answers at once, and a thorough one follows if that leaves any out. @param {boolean} keepsPlace */
  async simulate(keepsPlace) {
    const edit = ++this.edits;
    const lesson = byId('lesson').value;
    const name = `${lesson ? lesson.replace(/\.\w+$/, '') : 'program'}.${byId('language').value}`;
    const text = this.editor.text();
    if (!lesson) sessionStorage.setItem(DRAFT_KEY, JSON.stringify({ name, text }));
    const query = lesson ? `?${new URLSearchParams({ lesson })}` : '';
    if (query !== location.search) history.replaceState(null, '', `/${query}${location.hash}`);
    say('status', 'Running…');
    for (const search of ['quick', 'thorough']) {
      const answer = await this.ask(name, new Blob([text]), search);
      if (edit !== this.edits) return;
      say('problem', 'problem' in answer ? answer.problem : '');
      if ('problem' in answer) break;
      this.onRecording(answer, keepsPlace || search === 'thorough');
      if (!answer.canFindMore) break;
      say('status', 'Looking for more orders…');
    }
    say('status', '');
  }
}

/** @param {ConstructorParameters<typeof Session>} parameters @returns {Promise<Editor>} */
function startPlayground(...parameters) {
  return new Promise((resolve) => {
    const onload = () => resolve(new Session(...parameters).editor);
    document.head.append(Object.assign(element('script', ''), { src: '/editor.js', onload }));
  });
}

module.exports = { startPlayground };
