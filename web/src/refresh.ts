// After each change, asks the engine for all that is on show, the quickest first.

import { type Lesson, showLesson } from "../../crates/gridways-draw/src/explain/page.js";
import { type Findings, overlayOf } from "./board/scene.ts";
import type { Surface } from "./board/surface.ts";
import { ask } from "./engine/engine.ts";
import type { Fault, Field, Routes } from "./engine/protocol.ts";
import {
  bareBoardRequest,
  countRequest,
  request,
  solveRequest,
  splitRequest,
  viewRequest,
} from "./model/requests.ts";
import type { Draft, State, View } from "./model/state.ts";
import type { Store } from "./model/store.ts";
import { showCount, showNoCount, showOutput } from "./view/answer.ts";
import { showSplit } from "./view/chart.ts";
import { part, say } from "./view/dom.ts";
import { markMistake } from "./view/form.ts";
import { showSize } from "./view/toolbar.ts";

/** The rules that a route meets only in time, which leave zeros near the start of a table. */
const ENDING_KEYS = ["visits", "via", "require", "steps"];

export function keepFresh(store: Store, surface: Surface): void {
  let work = new AbortController();
  let asked = "";
  async function restart(state: State): Promise<void> {
    work.abort();
    work = new AbortController();
    const { signal } = work;
    setStage("counting");
    try {
      await refresh(state, store, surface, signal);
      setStage("done");
    } catch (error) {
      if (!signal.aborted) giveUp(`the engine failed: ${(error as Error).message}`, surface);
    }
  }
  store.watch(({ draft, view }) => {
    surface.repaint(draft);
    showSize(draft, surface);
    const asking = JSON.stringify([
      { ...draft, caption: "", streets: false },
      { ...view, hold: false },
    ]);
    if (asking !== asked) void restart({ draft, view });
    asked = asking;
  });
  part("stop").onclick = () => {
    work.abort();
    giveUp("stopped", surface);
  };
  part("resume").onclick = () => restart({ draft: store.draft, view: store.view });
}

/** The style sheet fades what is out of date, and offers to stop or to try again. */
function setStage(stage: "counting" | "showing" | "done" | "stopped"): void {
  document.body.dataset.stage = stage;
}

/** Keeps a count that is finished, and takes down all that may be out of date. */
function giveUp(why: string, surface: Surface): void {
  if (document.body.dataset.stage === "counting") showNoCount(why);
  else say(part("view-note"), why);
  surface.findings = {};
  surface.repaint();
  part("lesson").replaceChildren();
  showSplit();
  setStage("stopped");
}

async function refresh(
  state: State,
  store: Store,
  surface: Surface,
  signal: AbortSignal,
): Promise<void> {
  const { draft, view } = state;
  const board = await ask(request("board", draft), signal);
  surface.board = board.answer ?? (await ask(bareBoardRequest(draft), signal)).answer;
  surface.repaint();
  showSize(draft, surface);

  const [solving, splitting] = [solveRequest(draft), splitRequest(draft, surface.board?.rules)];
  showOutput(solving ? await ask(solving, signal) : undefined);
  const count = await ask(countRequest(draft), signal);
  const rules = { ...surface.board?.rules, ...draft.options };
  showCount({ ...count, notes: [...count.notes, ...hints(draft, count.fault)] }, rules);
  markMistake(count.fault);
  setStage("showing");

  const { rows = 0, cols = 0, walls } = surface.board ?? {};
  const canShow = view.tab === "steps" ? !count.fault : walls;
  const shown = canShow ? await ask(viewRequest(state, rows * cols), signal) : undefined;
  const isPastLast =
    view.tab === "route" && (shown?.answer as Routes | undefined)?.routes.length === 0;
  const why = isPastLast ? `there is no route number ${view.position}` : shown?.fault?.message;
  say(part("view-note"), count.fault ? "" : why);
  const isForward = view.tab === "table" && view.table === "to" && shown?.answer;
  part("ending-note").hidden = !(isForward && ENDING_KEYS.some((key) => key in rules));
  surface.findings = {
    faults: count.fault?.cells,
    ...(shown?.answer && findings(view, shown.answer)),
  };
  surface.repaint();
  part("lesson").replaceChildren();
  if (view.tab === "steps" && shown?.answer) {
    const onHold = (hold: boolean) => store.look({ hold });
    showLesson(part("lesson"), shown.answer as Lesson, { hold: store.view.hold, onHold, signal });
  }

  const split = splitting && !count.fault ? await ask(splitting, signal) : undefined;
  showSplit(splitting?.options.by?.toString(), split);
  markMistake(count.fault ?? split?.fault);
}

/** Remedies that only the page has. */
function hints({ input, options }: Draft, fault?: Fault): string[] {
  if (!input && fault?.message.includes("map of numbers")) return ["the Number tool draws numbers"];
  const isUnread = input && !options.problem && fault?.message.startsWith("the input");
  return isUnread ? ["if this is a contest input, choose its problem under “Read it as”"] : [];
}

function findings(view: View, answer: unknown): Findings {
  const kinds = { to: "counts", from: "counts", best: "scores", corridor: "corridor" } as const;
  switch (view.tab) {
    case "table":
      return { overlay: overlayOf(answer as Field, kinds[view.table]) };
    case "heatmap":
      return { overlay: overlayOf(answer as Field, "shares") };
    case "route":
      return { route: (answer as Routes).routes[0] };
    case "steps":
      return {};
  }
}
