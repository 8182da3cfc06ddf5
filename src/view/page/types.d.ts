// What src/view/document.c and predict.c write. A Word is a place in `words`.
type Word = number;

interface RecordedOrder {
  out: string;
  lag: number;
  replay: string;
  error: string;
  hasVerdict: boolean;
  reason: string;
  isCut: boolean;
  /** Tables, row after row. model.js names the columns. */
  steps: number[];
  stays: number[];
}

interface Choice {
  /** Without one, the choice is that nothing more is printed. */
  line?: string;
  verdict: 'always' | 'sometimes' | 'never';
  answer: string;
  why: string;
  /** Where to see it, or -1. */
  order: number;
  step: number;
  /** A question; -2 if nothing more is printed, and -1 if the page asks no more. */
  next: number;
}

interface Recording {
  summary: string;
  threads: number;
  opening: number;
  /** The last order is the schedule of --seed or --replay, not one of the search's. */
  hasExtra: boolean;
  canFindMore: boolean;
  failures: { message: string; line: number; order: number }[];
  names: Record<'kinds' | 'phases' | 'queues' | 'spots', string[]>;
  sources: { name: Word; text: string }[];
  orders: RecordedOrder[];
  questions: Choice[][];
  words: string[];
}

// What src/view/server writes in its place.
interface Playground {
  lessons: { name: string; text: string }[];
  versions: number[];
  largestProgram: number;
}

/** Where the reader is. Orders and steps count from 0 here, and from 1 on the page. */
interface View {
  mode: string;
  order: number;
  other: number;
  step: number;
}

type Go = (change: Partial<View>) => void;

interface Editor {
  text(): string;
  open(text: string, ending: string): void;
  setLanguage(ending: string): void;
  /** Lines count from 1, and 0 is none. */
  mark(running: number, origin: number): void;
}

declare const loopsimEditor: { createEditor(parent: HTMLElement, onEdit: () => void): Editor };
