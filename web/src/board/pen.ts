// Shapes on a canvas. Places are rows and columns, whole at a cell's centre; lengths are in cells.

import type { Cell } from "../engine/protocol.ts";

interface Box {
  width: number;
  /** As the width, if not given. */
  height?: number;
  radius?: number;
  fill?: string;
  edge?: [colour: string, width: number];
}

export class Pen {
  readonly #context: CanvasRenderingContext2D;
  /** A cell's side in CSS pixels. */
  readonly side: number;
  readonly #origin: number;

  /** `margin` is the room, in CSS pixels, above and left of the first cell. */
  constructor(context: CanvasRenderingContext2D, side: number, margin: number) {
    this.#context = context;
    this.side = side;
    this.#origin = margin - side / 2;
    context.textAlign = "center";
    context.textBaseline = "middle";
    context.lineCap = context.lineJoin = "round";
  }

  /** A rectangle around a centre. */
  box([row, col]: Cell, { width, height = width, radius = 0, fill, edge }: Box): void {
    const [context, side] = [this.#context, this.side];
    const [left, top] = this.#at([row - height / 2, col - width / 2]);
    const area = [left, top, width * side, height * side] as const;
    if (fill) context.fillStyle = fill;
    // Most boxes are plain cells, which are far quicker without a path.
    if (fill && !edge && radius * side < 1) {
      context.fillRect(...area);
      return;
    }
    context.beginPath();
    context.roundRect(...area, radius * side);
    if (fill) context.fill();
    if (edge) this.#stroke(...edge);
  }

  line(places: Cell[], colour: string, width: number): void {
    this.#context.beginPath();
    for (const place of places) this.#context.lineTo(...this.#at(place));
    this.#stroke(colour, width);
  }

  text([row, col]: Cell, text: string, height: number, colour: string, weight = 400): void {
    if (!text) return;
    this.#context.font = `${weight} ${(height * this.side).toFixed(1)}px system-ui, sans-serif`;
    this.#context.fillStyle = colour;
    // Digits have no descenders, so they look centred a little below the middle.
    this.#context.fillText(text, ...this.#at([row + height * 0.06, col]));
  }

  #at([row, col]: Cell): [x: number, y: number] {
    return [this.#origin + col * this.side, this.#origin + row * this.side];
  }

  #stroke(colour: string, width: number): void {
    this.#context.strokeStyle = colour;
    this.#context.lineWidth = Math.max(1, width * this.side);
    this.#context.stroke();
  }
}
