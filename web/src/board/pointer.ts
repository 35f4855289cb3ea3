// Drawing with a mouse, a pen or a finger.

import type { Cell } from "../engine/protocol.ts";
import type { Store } from "../model/store.ts";
import type { Surface } from "./surface.ts";
import { chosenTool, type Spot, Stroke } from "./tools.ts";

/** In cells: a drag is sampled this finely, and meets a side this near to its middle. */
const NEAR = 0.22;

export function drawByPointer(store: Store, surface: Surface): void {
  const { canvas } = surface;
  let drag: { stroke: Stroke; point: Cell; pointerId: number } | null = null;
  canvas.onpointerdown = (event) => {
    if (event.button !== 0 || !event.isPrimary) return;
    const [tool, point] = [chosenTool(), surface.locate(event)];
    canvas.setPointerCapture(event.pointerId);
    drag = { stroke: new Stroke(store, surface, tool), point, pointerId: event.pointerId };
    drag.stroke.touch([spotAt(point, tool === "fence" ? Infinity : NEAR)]);
    surface.cursor = null;
    surface.tellOf(spotAt(point, NEAR).cell);
    surface.repaint();
  };
  canvas.onpointermove = (event) => {
    const point = surface.locate(event);
    surface.tellOf(spotAt(point, NEAR).cell);
    if (drag?.pointerId !== event.pointerId) return;
    drag.stroke.touch(between(drag.point, point).map((passed) => spotAt(passed, NEAR)));
    drag.point = point;
  };
  canvas.onlostpointercapture = () => {
    drag = null;
  };
}

function spotAt([y, x]: Cell, reach: number): Spot {
  const [row, col] = [Math.round(y), Math.round(x)];
  const [down, right] = [y - row, x - col];
  const [dr, dc] =
    Math.abs(down) > Math.abs(right) ? [Math.sign(down), 0] : [0, Math.sign(right) || 1];
  const isNear = Math.hypot(down - dr / 2, right - dc / 2) <= reach;
  return { cell: [row, col], beside: isNear ? [row + dr, col + dc] : undefined };
}

/** A quick drag reports few points, and would leave gaps. */
function between(from: Cell, to: Cell): Cell[] {
  const [down, right] = [to[0] - from[0], to[1] - from[1]];
  const length = Math.ceil(Math.hypot(down, right) / NEAR);
  return Array.from({ length }, (_, step) => [
    from[0] + (down * (step + 1)) / length,
    from[1] + (right * (step + 1)) / length,
  ]);
}
