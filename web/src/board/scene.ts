// What is on the board, ready to paint.

import type { Board, Cell, Field } from "../engine/protocol.ts";
import { cellsIn, cellsOf, indexOf, type Size } from "../model/drawing.ts";
import { type Draft, valuesOf } from "../model/state.ts";
import { log10 } from "../view/numbers.ts";

/** A number on each cell, row by row. */
export interface Overlay extends Size {
  kind: "counts" | "shares" | "scores" | "corridor";
  texts: (string | null)[];
  /** From 0 to 1 along the colour ramp, or null for no colour. */
  shades: (number | null)[];
}

/** What the engine's answers add to the board. */
export interface Findings {
  overlay?: Overlay;
  route?: Cell[];
  /** The cells that an error names. */
  faults?: Cell[];
}

export interface Scene extends Size, Findings {
  streets: boolean;
  walls: Set<number>;
  closed: Set<number>;
  values: (string | null)[] | null;
  fences: Cell[][];
  starts: Cell[];
  goals: Cell[];
  checkpoints: Cell[];
}

/** Counts are there to be read, so their colour stays in the quiet part of the ramp. */
const DEEPEST_COUNT_SHADE = 0.42;

/** What is drawn shows at once; the rest is from the engine's last answers, if their size fits. */
export function sceneOf(draft: Draft, board: Board | undefined, findings: Findings): Scene | null {
  const size = draft.input ? board : draft;
  if (!size) return null;
  const { rows, cols } = size;
  const fitting = <T extends Size>(part?: T) =>
    part?.rows === rows && part.cols === cols ? part : undefined;
  const known = fitting(board);
  const indices = (cells: Cell[] = []) => new Set(cells.map((cell) => indexOf(size, cell)));
  const { values, letters } = (draft.input ? known : { ...draft, values: draft.numbers }) ?? {};
  const placed = { ...draft, rows, cols };
  const fences = [...valuesOf(known?.rules ?? {}, "fence"), ...valuesOf(draft.options, "fence")];
  return {
    ...findings,
    overlay: fitting(findings.overlay),
    rows,
    cols,
    streets: draft.streets,
    walls: indices(draft.input ? known?.walls : cellsOf(draft, "wall")),
    closed: indices(known?.closed),
    values: (letters ? values?.map(spelt) : values) ?? null,
    fences: fences.map(cellsIn),
    starts: known?.starts ?? cellsOf(placed, "from"),
    goals: known?.goals ?? cellsOf(placed, "to"),
    checkpoints: known?.checkpoints ?? cellsOf(placed, "checkpoint"),
  };
}

/** A code that is no visible character stays a number. */
function spelt(code: string | null): string | null {
  const isVisible = /^\d+$/.test(code ?? "") && Number(code) > 0x20 && Number(code) <= 0x10ffff;
  return isVisible ? String.fromCodePoint(Number(code)) : code;
}

export function overlayOf({ cells }: Field, kind: Overlay["kind"]): Overlay {
  const texts = cells.flat().map((value) => (value === null ? null : `${value}`));
  const measure = {
    counts: log10,
    // Routes spread thin over a large board, where their plain shares would all look alike.
    shares: (text: string) => Math.sqrt(Number(text)) || Number.NaN,
    scores: Number,
    corridor: (text: string) => -Math.sqrt(Number(text)),
  }[kind];
  const levels = texts.map((text) => (text === null ? Number.NaN : measure(text)));
  const known = levels.filter(Number.isFinite);
  const low = kind === "shares" ? 0 : known.reduce((a, b) => Math.min(a, b), Infinity);
  const high = known.reduce((a, b) => Math.max(a, b), -Infinity);
  const deepest = kind === "counts" || kind === "scores" ? DEEPEST_COUNT_SHADE : 1;
  const shade = (level: number) =>
    Number.isFinite(level) ? (deepest * (level - low)) / (high - low || 1) : null;
  return {
    kind,
    rows: cells.length,
    cols: cells[0]?.length ?? 0,
    texts,
    shades: levels.map(shade),
  };
}

/** Shades the cells by the map's own numbers, if nothing else shades them. */
export function inRelief(scene: Scene): Scene {
  if (scene.overlay || !scene.values) return scene;
  return { ...scene, overlay: overlayOf({ cells: [scene.values] }, "scores") };
}

/** One cell in words, for the line under the board and for screen readers. */
export function describe(scene: Scene, cell: Cell): string {
  const index = indexOf(scene, cell);
  const among = (cells: Cell[]) => cells.findIndex((other) => indexOf(scene, other) === index);
  const [value, text] = [scene.values?.[index], scene.overlay?.texts[index]];
  const names = {
    counts: "routes",
    shares: "visits per route",
    scores: "best",
    corridor: "worse than the best by",
  };
  const fenced = scene.fences
    .filter((ends) => among(ends) >= 0)
    .map((ends) => ends[1 - among(ends)]);
  const facts = [
    scene.walls.has(index) && "wall",
    scene.closed.has(index) && "closed by a formula",
    among(scene.starts) >= 0 && "start",
    among(scene.goals) >= 0 && "goal",
    among(scene.checkpoints) >= 0 && `checkpoint ${among(scene.checkpoints) + 1}`,
    fenced.length > 0 && `no way to ${fenced.join(" or ")}`,
    value && `number ${value}`,
    text && scene.overlay && `${names[scene.overlay.kind]}: ${text}`,
  ];
  return [`Row ${cell[0]}, column ${cell[1]}`, ...facts.filter(Boolean)].join(" · ");
}
