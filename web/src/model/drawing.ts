// What the drawing tools do to a draft. Each gives a new one.

import type { Board, Cell } from "../engine/protocol.ts";
import { DRAWN_KEYS, READING_KEYS } from "./controls.ts";
import { type Draft, MOST_DRAWN_CELLS, NUMBER, valuesOf, withOptions, without } from "./state.ts";

export interface Size {
  rows: number;
  cols: number;
}

/** What a cell holds before a number is drawn on it. */
const FIRST_NUMBER = "0";

export function isOn({ rows, cols }: Size, [row, col]: Cell): boolean {
  return row >= 1 && row <= rows && col >= 1 && col <= cols;
}

export function indexOf({ cols }: Size, [row, col]: Cell): number {
  return (row - 1) * cols + col - 1;
}

export function cellAt({ cols }: Size, index: number): Cell {
  return [Math.floor(index / cols) + 1, (index % cols) + 1];
}

/** The cells of an item such as `2,3` or `2,3 2,4`; none if it has another form. */
export function cellsIn(item: string): Cell[] {
  if (!/^\d+,\d+( \d+,\d+)?$/.test(item)) return [];
  return item.split(" ").map((cell) => cell.split(",").map(Number) as Cell);
}

export function cellsOf(draft: Draft, key: string): Cell[] {
  return valuesOf(draft.options, key)
    .flatMap(cellsIn)
    .filter((cell) => isOn(draft, cell));
}

/** The same whichever cell comes first. */
export function fenceBetween(...ends: [Cell, Cell]): string {
  return ends.sort((a, b) => a[0] - b[0] || a[1] - b[1]).join(" ");
}

export function has(draft: Draft, key: string, item: string): boolean {
  return valuesOf(draft.options, key).includes(item);
}

export function marked(draft: Draft, key: string, item: string, isWanted: boolean): Draft {
  if (has(draft, key, item) === isWanted) return draft;
  const others = valuesOf(draft.options, key).filter((other) => other !== item);
  const next = withOptions(draft, { [key]: isWanted ? [...others, item] : others });
  if (key !== "checkpoint" || others.length > 0) return next;
  // Whoever draws a first checkpoint expects routes to call there, unless a split tells them apart.
  const { visits = !draft.options.by && "all" } = draft.options;
  return withOptions(next, { visits: isWanted && visits });
}

export function erased(draft: Draft, item: string): Draft {
  return DRAWN_KEYS.reduce((next, key) => marked(next, key, item, false), draft);
}

export function numbered(draft: Draft, cell: Cell, number: string): Draft {
  const numbers = draft.numbers ?? new Array<string>(draft.rows * draft.cols).fill(FIRST_NUMBER);
  return { ...draft, letters: false, numbers: numbers.with(indexOf(draft, cell), number) };
}

/** What falls off the edge is dropped. */
export function resized(draft: Draft, size: Size): Draft {
  const fits = (item: string) => cellsIn(item).every((cell) => isOn(size, cell));
  const kept = DRAWN_KEYS.map((key) => [key, valuesOf(draft.options, key).filter(fits)]);
  const number = (_: unknown, index: number) => {
    const cell = cellAt(size, index);
    return (isOn(draft, cell) && draft.numbers?.[indexOf(draft, cell)]) || FIRST_NUMBER;
  };
  const length = size.rows * size.cols;
  const numbers =
    draft.numbers && length <= MOST_DRAWN_CELLS ? Array.from({ length }, number) : null;
  return withOptions({ ...draft, ...size, numbers }, Object.fromEntries(kept));
}

/** Not if it is too large, or if no options stand for its contest problem. */
export function canBecomeDrawing({ options }: Draft, board: Board): boolean {
  return Boolean(board.walls && (board.rules || !options.problem));
}

/** The same question with its input turned into a drawing, given how the engine read it. */
export function asDrawing(
  draft: Draft,
  { rows, cols, walls, values, letters = false, markers, rules }: Board,
): Draft {
  if (!draft.input) return draft;
  const options = without({ ...rules, ...draft.options }, [...READING_KEYS, "problem", "size"]);
  const numbers =
    values?.map((value) => (value && NUMBER.test(value) ? value : FIRST_NUMBER)) ?? null;
  const named = (cells: Cell[] = []) => cells.map(String);
  return withOptions(
    { ...draft, rows, cols, numbers, letters, input: null, options },
    {
      wall: named(walls),
      from: options.from ?? named(markers?.[0]),
      to: options.to ?? named(markers?.[1]),
    },
  );
}
