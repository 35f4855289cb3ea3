// The controls around the board: its size, the tools, undo and zoom.

import type { Surface } from "../board/surface.ts";
import { chosenTool, drawable, type Tool } from "../board/tools.ts";
import { DRAWN_KEYS } from "../model/controls.ts";
import { resized } from "../model/drawing.ts";
import { type Draft, MOST_DRAWN_CELLS, MOST_SIDE, without } from "../model/state.ts";
import type { Store } from "../model/store.ts";
import { byId, isTyping, part, radios } from "./dom.ts";

const ZOOM_STEP = 1.5;
const MOST_ZOOM = 12;
const TOOL_HINTS: Record<Tool, string> = {
  wall: "Press or drag on the board to add walls, and again to remove them.",
  fence: "Press between two neighbours to close the way, and again to open it.",
  from: "Press where routes start.",
  to: "Press where routes end.",
  checkpoint: "Press the places that routes call at, in order.",
  number: "Numbers are heights, costs, or a formula's value. They count once a rule uses them.",
  erase: "Press a wall, a closed street or a marker to remove it.",
  look: "Point at the board to read its numbers in full. A finger scrolls.",
};

const button = (id: string) => byId(id, HTMLButtonElement);
const field = (id: string) => byId(id, HTMLInputElement);

export function wireToolbar(store: Store, surface: Surface): void {
  const redraw = (change: (draft: Draft) => Draft) => {
    const draft = drawable(store, surface);
    if (draft) store.edit(change(draft));
  };
  const resize = () => {
    const side = (id: string) =>
      Math.min(
        MOST_SIDE,
        Math.max(1, Math.floor(Number(field(id).value)) + Number(store.draft.streets)),
      );
    const size = { rows: side("rows"), cols: side("cols") };
    redraw((draft) => resized(draft, size));
    for (const id of ["rows", "cols"]) field(id).value = field(id).defaultValue;
  };
  field("rows").onchange = field("cols").onchange = resize;
  for (const radio of radios("look"))
    radio.onchange = () => store.edit({ ...store.draft, streets: radio.value === "streets" });

  const showTool = () => {
    document.body.dataset.tool = chosenTool();
    part("readout").textContent = TOOL_HINTS[chosenTool()];
  };
  for (const radio of radios("tool")) radio.onchange = showTool;
  showTool();
  const digit = () => `${1 + Math.floor(9 * Math.random())}`;
  button("random").onclick = () =>
    redraw((draft) => {
      const length = draft.rows * draft.cols;
      return length > MOST_DRAWN_CELLS
        ? draft
        : { ...draft, letters: false, numbers: Array.from({ length }, digit) };
    });
  button("unnumber").onclick = () => redraw((draft) => ({ ...draft, numbers: null }));
  button("unfold").onclick = () => redraw((draft) => draft);
  button("clear").onclick = () =>
    redraw((draft) => ({ ...draft, options: without(draft.options, [...DRAWN_KEYS, "visits"]) }));

  const zoomBy = (factor: number) => () => {
    surface.zoom = Math.min(MOST_ZOOM, Math.max(1, surface.zoom * factor));
    surface.repaint();
  };
  button("zoom-in").onclick = zoomBy(ZOOM_STEP);
  button("zoom-out").onclick = zoomBy(1 / ZOOM_STEP);
  wireUndo(store);
}

/** Streets are measured in blocks, one fewer than their corners. */
export function showSize({ streets, ...draft }: Draft, { board }: Surface): void {
  const size = draft.input ? board : draft;
  for (const id of ["rows", "cols"] as const) {
    const text = size ? `${size[id] - Number(streets)}` : "";
    // A late answer must not undo what is being typed.
    if (field(id).defaultValue !== text) field(id).value = field(id).defaultValue = text;
  }
  button("unfold").hidden = !(draft.input && board?.rules);
  for (const radio of radios("look")) radio.checked = (radio.value === "streets") === streets;
}

function wireUndo(store: Store): void {
  button("undo").onclick = () => store.undo();
  button("redo").onclick = () => store.redo();
  store.watch(() => {
    button("undo").disabled = !store.canUndo;
    button("redo").disabled = !store.canRedo;
  });
  document.addEventListener("keydown", (event) => {
    const key = event.key.toLowerCase();
    if (!(event.ctrlKey || event.metaKey) || !["y", "z"].includes(key) || isTyping(event)) return;
    event.preventDefault();
    if (key === "y" || event.shiftKey) store.redo();
    else store.undo();
  });
}
