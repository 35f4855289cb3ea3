// What crates/gridways-web takes and gives.

import type { Lesson } from "../../../crates/gridways-draw/src/explain/page.js";

/** From 1, as on the command line. */
export type Cell = [row: number, col: number];

/** By their names on the command line: `true` for a flag, and a list where one repeats. */
export type Options = Record<string, string | string[] | true>;

/** Pasted text, or a file that is not plain text. */
export type Input = { text: string } | { name: string; base64: string };

/** All but the size is missing from a board that is too large to draw. */
export interface Board {
  rows: number;
  cols: number;
  walls?: Cell[];
  values?: (string | null)[] | null;
  /** Whether the values are the codes of letters. */
  letters?: boolean;
  markers?: [starts: Cell[], goals: Cell[]];
  /** Open cells that the rules close. This and what follows is missing if the rules are at fault. */
  closed?: Cell[];
  starts?: Cell[];
  goals?: Cell[];
  checkpoints?: Cell[];
  /** The options that a contest problem stands for on this input. */
  rules?: Options | null;
}

export interface Problem {
  name: string;
  title: string;
  statement: string;
  sample: string;
}

export interface Counted {
  count: string;
  by?: Record<string, string>;
  best?: number | number[] | null;
}

export interface Field {
  cells: (string | number | null)[][];
}

export interface Routes {
  routes: Cell[][];
}

export interface Answers {
  board: Board;
  problems: Problem[];
  solve: { output: string };
  count: Counted;
  table: Field;
  corridor: Field;
  heatmap: Field;
  list: Routes;
  sample: Routes;
  central: Routes;
  explain: Lesson;
}

export type Command = keyof Answers;

export interface Request<C extends Command = Command> {
  command: C;
  input: Input | null;
  question: Options;
  options: Options;
}

export interface Fault {
  message: string;
  /** The message without where it happened. */
  reason?: string;
  /** The option at fault. */
  key?: string | null;
  /** A formula, cut into what comes before the mistake, the mistake and the rest. */
  excerpt?: [string, string, string] | null;
  cells: Cell[];
}

export interface Reply<C extends Command = Command> {
  answer?: Answers[C];
  fault?: Fault;
  notes: string[];
}
