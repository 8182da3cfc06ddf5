// The playground's editor: CodeMirror, in the page's own colours.
import { defaultKeymap, history, historyKeymap } from '@codemirror/commands';
import { javascript } from '@codemirror/lang-javascript';
import {
  HighlightStyle,
  StreamLanguage,
  bracketMatching,
  indentOnInput,
  syntaxHighlighting,
} from '@codemirror/language';
import { Compartment, EditorState, StateEffect, StateField } from '@codemirror/state';
import { Decoration, EditorView, keymap, lineNumbers } from '@codemirror/view';
import { tags } from '@lezer/highlight';

const scenario = StreamLanguage.define({
  token(stream) {
    if (stream.match(/^#.*/)) return 'comment';
    if (stream.match(/^"(?:\\.|[^"\\])*"?/)) return 'string';
    const beginsStatement = /(^|[{;])\s*$/.test(stream.string.slice(0, stream.pos));
    if (stream.match(/^[\w.-]+/)) return beginsStatement ? 'keyword' : null;
    stream.next();
    return null;
  },
});

const colours = HighlightStyle.define([
  { tag: tags.comment, class: 'comment' },
  { tag: tags.string, class: 'string' },
  { tag: tags.keyword, class: 'keyword' },
]);

/** @type {import('@codemirror/state').StateEffectType<import('@codemirror/view').DecorationSet>} */
const setMarks = StateEffect.define();

// An edit drops them, since they belong to the text that was run.
const marks = StateField.define({
  create: () => Decoration.none,
  update: (old, change) =>
    change.effects.find((effect) => effect.is(setMarks))?.value ?? (change.docChanged ? Decoration.none : old),
  provide: (field) => EditorView.decorations.from(field),
});

/** @param {string} ending */
const languageFor = (ending) => (ending === 'loop' ? scenario : javascript({ typescript: ending === 'ts' }));

/** @param {HTMLElement} parent @param {() => void} onEdit @returns {Editor} */
export function createEditor(parent, onEdit) {
  const language = new Compartment();
  const view = new EditorView({ parent });
  const extensions = [
    lineNumbers(),
    history(),
    indentOnInput(),
    bracketMatching(),
    syntaxHighlighting(colours),
    keymap.of([...defaultKeymap, ...historyKeymap]),
    marks,
    EditorView.lineWrapping,
    EditorView.contentAttributes.of({ 'aria-label': 'Your program' }),
    EditorView.updateListener.of((update) => update.docChanged && onEdit()),
  ];
  return {
    text: () => view.state.doc.toString(),
    open: (doc, ending) =>
      view.setState(EditorState.create({ doc, extensions: [extensions, language.of(languageFor(ending))] })),
    setLanguage: (ending) => view.dispatch({ effects: language.reconfigure(languageFor(ending)) }),
    mark(running, origin) {
      const { doc } = view.state;
      const lines = Object.entries({ running, origin })
        .filter(([, line]) => line >= 1 && line <= doc.lines)
        .map(([name, line]) => Decoration.line({ class: name }).range(doc.line(line).from));
      view.dispatch({ effects: setMarks.of(Decoration.set(lines, true)) });
      if (!lines.length || view.hasFocus) return;
      // The editor's own way would scroll the page too.
      const { top, bottom } = view.lineBlockAt(lines[0].from);
      const box = view.scrollDOM;
      if (top < box.scrollTop || bottom > box.scrollTop + box.clientHeight) box.scrollTop = top - box.clientHeight / 3;
    },
  };
}
