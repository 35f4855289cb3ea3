// From the state to what is asked of the engine. Command lines are written from the same requests.

import type { Command, Options, Request } from "../engine/protocol.ts";
import { READING_KEYS } from "./controls.ts";
import { cellsOf, indexOf } from "./drawing.ts";
import { type Draft, MOST_DRAWN_CELLS, only, type State, without } from "./state.ts";

const COUNTING_KEYS = ["mod", "approx", "by"];
/** More walls read better as a picture than as options. */
const MOST_LISTED_WALLS = 6;
/** A larger table has room for no digits, and its exact counts would be slow to carry. */
const MOST_EXACT_CELLS = 100 * 100;

type Asked = Pick<Request, "input" | "question">;

function asked(draft: Draft): Asked {
  const { rows, cols, numbers, input } = draft;
  if (input) return { input, question: without(draft.options, COUNTING_KEYS) };
  const question = without(draft.options, [...COUNTING_KEYS, ...READING_KEYS, "problem"]);
  const inRows = (cells: string[]) =>
    Array.from({ length: rows }, (_, row) => cells.slice(row * cols, (row + 1) * cols));
  if (numbers) {
    const text = `[${inRows(numbers)
      .map((row) => `[${row.join(",")}]`)
      .join(",\n ")}]\n`;
    // Unless they are heights or costs, the number 1 would be a wall.
    const arePlain = !(question.downhill || question.uphill || question.cheapest);
    return {
      input: { text },
      question: { ...question, ...(arePlain && { "wall-value": ["inf"] }) },
    };
  }
  const walls = cellsOf(draft, "wall");
  if (walls.length <= MOST_LISTED_WALLS || rows * cols > MOST_DRAWN_CELLS) {
    return { input: null, question: { size: `${rows}x${cols}`, ...question } };
  }
  const cells = new Array<string>(rows * cols).fill(".");
  for (const wall of walls) cells[indexOf(draft, wall)] = "#";
  const text = inRows(cells)
    .map((row) => `${row.join("")}\n`)
    .join("");
  return { input: { text }, question: without(question, ["wall"]) };
}

export function request<C extends Command>(
  command: C,
  draft: Draft,
  options: Options = {},
): Request<C> {
  return { command, ...asked(draft), options };
}

export function countRequest(draft: Draft): Request<"count"> {
  return request("count", draft, only(draft.options, ["mod", "approx"]));
}

/** `rules` are those of the draft's contest problem, which may have a split of its own. */
export function splitRequest(draft: Draft, rules?: Options | null): Request<"count"> | null {
  const counting = only({ ...rules, ...draft.options }, COUNTING_KEYS);
  return counting.by ? request("count", draft, counting) : null;
}

/** A contest's own output, as long as no option changes its question. */
export function solveRequest(draft: Draft): Request<"solve"> | null {
  const { input, question } = asked(draft);
  const isUnchanged = question.problem && Object.keys(question).length === 1;
  return isUnchanged ? { command: "solve", input, question, options: {} } : null;
}

/** The map with no rule that could be at fault. */
export function bareBoardRequest(draft: Draft): Request<"board"> {
  return request("board", {
    ...draft,
    options: only(draft.options, [...READING_KEYS, "problem", "wall"]),
  });
}

export function viewRequest({ draft, view }: State, cells: number): Request {
  switch (view.tab === "route" ? view.route : view.tab === "table" ? view.table : view.tab) {
    case "to":
    case "from": {
      const arithmetic = only(draft.options, ["mod", "approx"]);
      if (cells > MOST_EXACT_CELLS && !arithmetic.mod) arithmetic.approx = true;
      return request("table", draft, {
        ...arithmetic,
        ...(view.table === "from" && { backward: true }),
      });
    }
    case "best":
      return request("table", draft, { best: true });
    case "corridor":
      return request("corridor", draft);
    case "heatmap":
      return request("heatmap", draft);
    case "sample":
      return request("sample", draft, { seed: view.seed });
    case "central":
      return request("central", draft);
    case "list":
      return request("list", draft, { skip: `${BigInt(view.position) - 1n}`, limit: "1" });
    case "steps":
      return request("explain", draft, view.backward ? { backward: true } : {});
  }
}
