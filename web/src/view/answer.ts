// The card that holds the count, or why there is none.

import type { Options, Reply } from "../engine/protocol.ts";
import { add, part, say } from "./dom.ts";
import { plain } from "./numbers.ts";

/** Longer counts are set in smaller type. */
const LARGE_DIGITS = 12;
/** Grouping more would take an element for every three digits. */
const MOST_GROUPED_DIGITS = 600;

export function showCount({ answer, fault, notes }: Reply<"count">, options: Options): void {
  const count = plain(answer?.count ?? "");
  const isWhole = /^\d+$/.test(count);
  const groups =
    isWhole && count.length > 4 && count.length <= MOST_GROUPED_DIGITS
      ? count.split(/(?=(?:\d{3})+$)/)
      : [count];
  part("count").replaceChildren();
  for (const group of groups.filter(Boolean)) add(part("count"), "span", group);
  part("count").classList.toggle("long", count.length > LARGE_DIGITS);

  const noun =
    options.weight || options.odds
      ? "is the routes' total weight"
      : count === "1"
        ? "route"
        : "routes";
  const facts = [
    options.mod ? `${noun}, modulo ${options.mod}` : noun,
    isWhole && count.length > LARGE_DIGITS && `${count.length} digits`,
    answer?.best != null && `${bestName(options)} ${[answer.best].flat().map(rounded).join(", ")}`,
  ];
  part("facts").textContent = answer ? facts.filter(Boolean).join(" · ") : "";
  say(part("fault"), fault?.message);
  part("notes").replaceChildren();
  for (const note of notes) say(add(part("notes"), "p"), note);
}

/** For when there is neither a count nor a fault. */
export function showNoCount(why: string): void {
  showCount({ notes: [why] }, {});
  showOutput();
}

export function showOutput(reply?: Reply<"solve">): void {
  part("solved").hidden = !reply;
  part("output").textContent = reply?.answer?.output.trim() ?? reply?.fault?.message ?? "";
}

function bestName(options: Options): string {
  if (options.shortest) return "length";
  if (options["fewest-moves"]) return "moves";
  return options.cheapest ? "cost" : "best";
}

function rounded(score: number | string): string {
  return typeof score === "string" || Number.isInteger(score) ? `${score}` : score.toFixed(3);
}
