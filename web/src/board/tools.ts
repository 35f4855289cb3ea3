// What each drawing tool does on a cell.

import type { Cell } from "../engine/protocol.ts";
import {
  asDrawing,
  canBecomeDrawing,
  erased,
  fenceBetween,
  has,
  isOn,
  marked,
  numbered,
} from "../model/drawing.ts";
import { type Draft, NUMBER, valuesOf, withOptions } from "../model/state.ts";
import type { Store } from "../model/store.ts";
import { byId, toast } from "../view/dom.ts";
import type { Surface } from "./surface.ts";

export type Tool = "look" | "wall" | "fence" | "from" | "to" | "checkpoint" | "number" | "erase";

/** A cell, and the neighbour whose side of it was touched. */
export interface Spot {
  cell: Cell;
  beside?: Cell;
}

export function chosenTool(): Tool {
  return document.querySelector<HTMLInputElement>("[name=tool]:checked")?.value as Tool;
}

/** The draft as a drawing; null, with a message, if its input cannot become one. */
export function drawable(store: Store, { board }: Surface): Draft | null {
  if (!store.draft.input) return store.draft;
  if (board && canBecomeDrawing(store.draft, board)) return asDrawing(store.draft, board);
  toast("This input cannot be drawn on. Edit its text instead.");
  return null;
}

/** One press or drag, which is undone as one. Its first spot decides whether it adds or removes. */
export class Stroke {
  readonly #store: Store;
  readonly #surface: Surface;
  readonly #tool: Tool;
  #adds: boolean | undefined;

  constructor(store: Store, surface: Surface, tool: Tool) {
    this.#store = store;
    this.#surface = surface;
    this.#tool = tool;
  }

  touch(spots: Spot[], number = byId("number", HTMLInputElement).value.trim()): void {
    if (this.#tool === "look") return;
    const draft = drawable(this.#store, this.#surface);
    if (!draft) return;
    const next = spots.reduce((next, spot) => this.#apply(next, spot, number), draft);
    if (next !== draft) this.#store.edit(next, this);
  }

  #apply(draft: Draft, { cell, beside }: Spot, number: string): Draft {
    if (!isOn(draft, cell)) return draft;
    const [tool, name] = [this.#tool, `${cell}`];
    const fence = beside && isOn(draft, beside) ? fenceBetween(cell, beside) : null;
    switch (tool) {
      case "fence":
        return fence ? this.#toggle(draft, tool, fence) : draft;
      case "erase":
        return erased(draft, fence && has(draft, "fence", fence) ? fence : name);
      case "number":
        if (NUMBER.test(number)) return numbered(draft, cell, number);
        toast("Type a number to draw, such as 7 or -2.5.");
        return draft;
      case "from":
      case "to": {
        if (!byId("several", HTMLInputElement).checked)
          return withOptions(draft, { [tool]: [name] });
        // The usual start or goal is in no list until another joins it.
        const usual = this.#surface.scene?.[tool === "from" ? "starts" : "goals"].map(String) ?? [];
        const isListed = valuesOf(draft.options, tool).length > 0;
        return this.#toggle(isListed ? draft : withOptions(draft, { [tool]: usual }), tool, name);
      }
      default:
        return this.#toggle(draft, tool, name);
    }
  }

  #toggle(draft: Draft, key: string, item: string): Draft {
    this.#adds ??= !has(draft, key, item);
    return marked(draft, key, item, this.#adds);
  }
}
