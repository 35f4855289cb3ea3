// A benchmark: from a press that draws a wall on 50 by 50 cells to the frame that shows its effect.

import { toFragment } from "../src/model/link.ts";
import { BLANK, type Draft } from "../src/model/state.ts";
import { Dice } from "./random.ts";
import { browser, User } from "./user.ts";

const SIDE = 50;
const EDITS = 11;

const dice = new Dice(50);
const inner = () => dice.roll(3, SIDE - 2);
const wall = dice.many(250, 250, () => `${inner()},${inner()}`);
const numbers = Array.from({ length: SIDE * SIDE }, () => `${dice.roll(1, 9)}`);
const QUESTIONS: Record<string, Partial<Draft>> = {
  "Right or down": {},
  "Right or down, on streets": { streets: true },
  Pipe: { options: { moves: "pipe" } },
  "Shortest, eight ways": { options: { moves: "eight", shortest: true } },
  "Knight, fewest moves": { options: { moves: "knight", "fewest-moves": true } },
  "Most sum(value)": { numbers, options: { most: "sum(value)" } },
  "sum(value) % 7 == 0": { numbers, options: { require: ["sum(value) % 7 == 0"] } },
  "turns <= 20": { options: { require: ["turns <= 20"] } },
};

/** Runs in the page. Gives the milliseconds from the next press until each stage is on the screen. */
function timeStages(): { times: Promise<number[]> } {
  let pressed = 0;
  document.onpointerdown = ({ timeStamp }) => {
    pressed = timeStamp;
  };
  const timeOf = (stages: string[]) =>
    new Promise<number>((resolve) => {
      const afterFrame = () => setTimeout(() => resolve(performance.now() - pressed));
      new MutationObserver((_, observer) => {
        if (!stages.includes(`${document.body.dataset.stage}`)) return;
        observer.disconnect();
        requestAnimationFrame(afterFrame);
      }).observe(document.body, { attributeFilter: ["data-stage"] });
    });
  return { times: Promise.all([timeOf(["showing", "done"]), timeOf(["done"])]) };
}

const user = new User(await browser.newPage({ viewport: { width: 1280, height: 900 } }));
const wanted = new RegExp(process.env.ONLY ?? "");
console.log("| Question | Count, median (worst) in ms | With the table |\n|---|---|---|");
for (const [name, { options, ...rest }] of Object.entries(QUESTIONS)) {
  if (!wanted.test(name)) continue;
  const draft = { ...BLANK.draft, ...rest, rows: SIDE, cols: SIDE, options: { ...options, wall } };
  await user.follow(await toFragment({ ...BLANK, draft }));
  const edits: number[][] = [];
  while (edits.length < EDITS) {
    const spot = await user.spot(inner(), inner());
    const watch = await user.page.evaluateHandle(timeStages);
    await user.page.mouse.click(...spot);
    edits.push(await watch.evaluate(({ times }) => times));
  }
  const columns = [0, 1].map((stage) => {
    const sorted = edits.map((times) => Math.round(Number(times[stage]))).sort((a, b) => a - b);
    return `${sorted[EDITS >> 1]} (${sorted.at(-1)})`;
  });
  console.log(`| ${name} | ${columns.join(" | ")} |`);
}
await browser.close();
