// The canvas: its size, what it shows, and which cell a point is on.

import type { Board, Cell } from "../engine/protocol.ts";
import { isOn } from "../model/drawing.ts";
import { type Draft, MOST_DRAWN_CELLS } from "../model/state.ts";
import { byId, part } from "../view/dom.ts";
import { paint } from "./paint.ts";
import { currentPalette } from "./palette.ts";
import { Pen } from "./pen.ts";
import { describe, type Findings, type Scene, sceneOf } from "./scene.ts";

const MARGIN_PX = 24;
const MOST_CELL_PX = 112;
/** Phones refuse a canvas of more than 4096 by 4096. */
const MOST_CANVAS_PX = 4096;

export class Surface {
  readonly canvas = byId("board", HTMLCanvasElement);
  readonly #frame = part("frame");
  /** How the engine last read the map. */
  board: Board | undefined;
  findings: Findings = {};
  /** The keyboard's cell. */
  cursor: Cell | null = null;
  zoom = 1;
  #draft: Draft;
  #side = 1;
  #isDue = false;

  constructor(draft: Draft) {
    this.#draft = draft;
    addEventListener("resize", () => this.repaint());
    matchMedia("(prefers-color-scheme: dark)").addEventListener("change", () => this.repaint());
  }

  get scene(): Scene | null {
    const scene = sceneOf(this.#draft, this.board, this.findings);
    return scene && scene.rows * scene.cols <= MOST_DRAWN_CELLS ? scene : null;
  }

  repaint(draft = this.#draft): void {
    this.#draft = draft;
    if (!this.#isDue) requestAnimationFrame(() => this.#paint());
    this.#isDue = true;
  }

  /** A point's row and column, whole at a cell's centre. */
  locate({ clientX, clientY }: PointerEvent): Cell {
    const { left, top } = this.canvas.getBoundingClientRect();
    const place = (pixels: number) => (pixels - MARGIN_PX) / this.#side + 0.5;
    return [place(clientY - top), place(clientX - left)];
  }

  tellOf(cell: Cell): void {
    const scene = this.scene;
    if (scene && isOn(scene, cell)) part("readout").textContent = describe(scene, cell);
  }

  scrollTo([row, col]: Cell): void {
    const frame = this.#frame;
    frame.scrollTo(
      col * this.#side - frame.clientWidth / 2,
      row * this.#side - frame.clientHeight / 2,
    );
  }

  #paint(): void {
    this.#isDue = false;
    const [scene, canvas] = [this.scene, this.canvas];
    const context = canvas.getContext("2d");
    canvas.hidden = !scene;
    part("too-large").hidden = Boolean(scene || (this.#draft.input && !this.board));
    if (!scene || !context || !this.#frame.offsetWidth) return;
    const room = (pixels: number, cells: number) => (pixels - 1.5 * MARGIN_PX) / cells;
    const tallest = Number.parseFloat(getComputedStyle(this.#frame).maxHeight);
    const fitting = Math.min(
      room(this.#frame.offsetWidth, scene.cols),
      room(tallest, scene.rows),
      MOST_CELL_PX,
    );
    const side = Math.min(
      fitting * this.zoom,
      room(MOST_CANVAS_PX, Math.max(scene.rows, scene.cols)),
    );
    this.#side = side >= 4 ? Math.floor(side) : side;
    const extent = (cells: number) => Math.floor(cells * this.#side + 1.5 * MARGIN_PX);
    const [width, height] = [extent(scene.cols), extent(scene.rows)];
    const scale = Math.min(devicePixelRatio, MOST_CANVAS_PX / Math.max(width, height));
    Object.assign(canvas, { width: width * scale, height: height * scale });
    Object.assign(canvas.style, { width: `${width}px`, height: `${height}px` });
    context.scale(scale, scale);
    paint(new Pen(context, this.#side, MARGIN_PX), scene, currentPalette(), this.cursor);
    if (this.cursor) this.tellOf(this.cursor);
  }
}
