// The view that steps through a table's fill, for `explain -o FILE.html` and for the playground.
// It imports nothing, since the Rust crate embeds it as it is. html.rs writes the Lesson.

/**
 * @typedef {object} Step
 * @property {number} slot A position among all the cells of all the grids.
 * @property {string} shown
 * @property {number[]} sources The slots of its terms.
 * @property {string} name
 * @property {string} total
 * @property {[amount: string, name: string, move: string][]} terms
 * @property {string[]} missing
 *
 * @typedef {object} Table
 * @property {number[]} rows
 * @property {number[]} cols
 * @property {{wall: boolean, marks: string, value: string | null, fences: string}[]} cells
 * @property {string[]} layers
 * @property {({title: string, shown: (string | null)[]} | null)[]} bests
 * @property {Step[]} steps
 * @property {number} opening
 * @property {string | null} valueName
 *
 * @typedef {Record<"rules" | "equations" | "remarks" | "caveats" | "answer", string[]>} Prose
 * @typedef {Table & Prose & {meaning: string}} Lesson
 *
 * @typedef {object} Setup
 * @property {boolean} [hold] Whether the answer starts out hidden until the last step.
 * @property {(hold: boolean) => void} [onHold]
 * @property {AbortSignal} [signal] Ends the view's timers and listeners.
 */

const PLAY_INTERVAL_MS = 600;
const CELL_PX = { least: 36, most: 120 };
/** The room that a grid's caption, numbering and gap take. */
const FRAME_PX = { across: 48, down: 68 };
/** A digit's width, as a share of a cell's height. */
const DIGIT = 0.25;
const MOST_TERMS_IN_A_LINE = 6;

/**
 * All text goes in through textContent, so none of it is ever read as markup.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Element} parent
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]> | string} [properties] Or its text.
 */
export function add(parent, tag, properties = "") {
  const given = typeof properties === "string" ? { textContent: properties } : properties;
  const element = parent.appendChild(document.createElement(tag));
  Object.assign(element, given);
  return element;
}

/** @type {(root: HTMLElement, lesson: Lesson, setup?: Setup) => void} */
export function showLesson(root, lesson, setup = {}) {
  root.replaceChildren();
  root.className = "lesson";
  const fill = add(root, "div", { id: "fill", hidden: lesson.steps.length === 0 });
  const [layers, aside] = [add(fill, "div", { id: "layers" }), add(fill, "aside")];
  const caveats = [...(fill.hidden ? ["Nothing is filled in here."] : []), ...lesson.caveats];
  add(root, "p", { id: "caveats", textContent: caveats.join(" ") });
  if (!fill.hidden) stepThrough(root, layers, aside, lesson, setup);
  const answer = add(fill.hidden ? root : aside, "div", { id: "answer" });
  for (const line of lesson.answer) add(answer, "p", line);
  writeTheory(add(root, "div", { className: "theory" }), lesson);
}

/** @type {(parent: Element, lesson: Lesson) => void} */
function writeTheory(parent, lesson) {
  const [recurrence, rules] = [add(parent, "section"), add(parent, "section")];
  add(recurrence, "h2", "Recurrence");
  add(recurrence, "p", lesson.meaning);
  add(recurrence, "pre", lesson.equations.join("\n"));
  writeStacked(add(recurrence, "div", { className: "stacked" }), lesson.equations);
  add(rules, "h2", "Rules");
  const [remarkList, ruleList] = [add(recurrence, "ul"), add(rules, "ul")];
  for (const remark of lesson.remarks) add(remarkList, "li", remark);
  for (const rule of lesson.rules) add(ruleList, "li", rule);
  const value = lesson.valueName ? `; the small number is the ${lesson.valueName}` : "";
  const keys = "Keys: ← → step, Home, End, Space plays. Click a cell to see its sum.";
  add(rules, "p", {
    className: "key",
    textContent: `S start, G goal, C checkpoint${value}. ${keys}`,
  });
}

/** For a phone, sets the equations' columns one under another: the entry, each term, its comment.
 * @type {(parent: Element, equations: string[]) => void} */
function writeStacked(parent, equations) {
  let signColumn = 0;
  for (const line of equations.filter(Boolean)) {
    const indent = line.search(/\S/);
    if (indent === 0) signColumn = line.indexOf(" = ") + 1;
    if (indent > signColumn) {
      parent.lastElementChild?.append(` ${line.trim()}`);
      continue;
    }
    const [term, ...comment] = line.slice(signColumn).split(/ {3,}/);
    if (indent === 0) add(parent, "b", line.slice(0, signColumn));
    add(parent, "code", term);
    add(parent, "small", comment.join(" "));
  }
}

/** Gives the grid's cells, row by row.
 * @type {(parent: Element, lesson: Lesson, title: string) => HTMLElement[]} */
function addGrid(parent, { rows, cols, cells }, title) {
  const table = add(parent, "table");
  add(add(table, "caption"), "span", title);
  const heading = add(table, "tr");
  for (const col of ["", ...cols]) add(heading, "th", `${col}`);
  return rows.flatMap((row, index) => {
    const line = add(table, "tr");
    add(line, "th", `${row}`);
    const own = cells.slice(index * cols.length, (index + 1) * cols.length);
    return own.map(({ wall, marks, value, fences }) => {
      const slot = add(line, "td", { className: wall ? "wall" : "" });
      Object.assign(slot.dataset, { marks, value: value ?? "", fences });
      add(slot, "span");
      return slot;
    });
  });
}

/** @type {(slot: Element, text: string) => void} */
function write(slot, text) {
  if (slot.firstChild && slot.textContent !== text) slot.firstChild.textContent = text;
}

/** Makes the cells as large as lets every grid show at once. They keep that size through the fill.
 * @type {(layers: HTMLElement, lesson: Lesson) => void} */
function fitCells(layers, { rows, cols, steps, bests }) {
  const texts = [...steps.map((step) => step.shown), ...bests.flatMap((best) => best?.shown ?? [])];
  const digits = texts.reduce((most, text) => Math.max(most, text?.length ?? 0), 0);
  const aspect = Math.max(1, (digits + 1) * DIGIT);
  const height = Number.parseFloat(getComputedStyle(layers).maxHeight);
  const grids = [...layers.children].map((_, index, all) => {
    const [across, down] = [index + 1, Math.ceil(all.length / (index + 1))];
    const byWidth = (layers.offsetWidth / across - FRAME_PX.across) / cols.length / aspect;
    return Math.min(byWidth, (height / down - FRAME_PX.down) / rows.length);
  });
  const side = Math.floor(Math.min(CELL_PX.most, Math.max(CELL_PX.least, ...grids)));
  layers.style.setProperty("--side", `${side}px`);
  layers.style.setProperty("--width", `${Math.floor(side * aspect)}px`);
}

/** Brings in sight the first of `choices` that fits, or else the last. It scrolls the grids alone,
 * and no further than it must, so that the buttons stay under the finger.
 * @type {(layers: Element, choices: Element[][]) => void} */
function keepInSight(layers, choices) {
  const box = layers.getBoundingClientRect();
  /** @type {(start: "top" | "left", end: "bottom" | "right", room: number) => number} */
  const shift = (start, end, room) => {
    const spans = choices.map((elements) => {
      const boxes = elements.map((element) => element.getBoundingClientRect());
      const from = Math.min(...boxes.map((part) => part[start])) - box[start];
      return { from, to: Math.max(...boxes.map((part) => part[end])) - box[start] };
    });
    const { from = 0, to = 0 } =
      spans.find(({ from, to }) => to - from <= room) ?? spans.pop() ?? {};
    return from < 0 ? from : Math.max(0, to - room);
  };
  layers.scrollBy(
    shift("left", "right", layers.clientWidth),
    shift("top", "bottom", layers.clientHeight),
  );
}

/** @type {(parent: Element, step: Step) => void} */
function writeSum(parent, { name, total, terms, missing }) {
  parent.replaceChildren();
  const line = add(parent, "p", { className: "equation", textContent: `${name} = ` });
  const amounts = terms.map(([amount]) => amount).join(" + ");
  if (amounts && amounts !== total && terms.length <= MOST_TERMS_IN_A_LINE)
    line.append(`${amounts} = `);
  add(line, "b", { className: "current", textContent: total });
  const list = add(parent, "ul");
  for (const [amount, source, move] of terms) {
    const item = add(list, "li");
    add(item, "b", { className: "source", textContent: amount });
    item.append(move ? ` from ${source}, ${move}` : ` for the route that may ${source}`);
  }
  for (const reason of missing) add(list, "li", { className: "missing", textContent: reason });
}

/** @type {(root: HTMLElement, layers: HTMLElement, aside: Element, lesson: Lesson, setup: Setup) => void} */
function stepThrough(root, layers, aside, lesson, { hold = false, onHold, signal }) {
  const { steps } = lesson;
  const last = steps.length - 1;
  // The best values are found before the fill, so their grids are full from the start.
  const grids = lesson.layers.map((title, layer) => {
    const best = lesson.bests[layer];
    const bests = best ? addGrid(layers, lesson, best.title) : [];
    for (const [index, slot] of bests.entries()) write(slot, best?.shown[index] ?? "");
    return addGrid(layers, lesson, title).map((ways, index) => ({ ways, best: bests[index] }));
  });
  const slots = grids.flat();
  const buttons = add(aside, "div", { className: "buttons" });
  const slider = add(aside, "input", { type: "range", max: `${last}`, ariaLabel: "Step" });
  const status = add(aside, "div", { className: "status" });
  const counter = add(status, "span", { id: "position" });
  const holdLabel = add(status, "label");
  const holdBox = add(holdLabel, "input", { id: "hold", type: "checkbox", checked: hold });
  holdLabel.append(" Answer last");
  const sum = add(aside, "div", { id: "sum", ariaLive: "polite" });
  let [position, timer] = [lesson.opening, 0];

  function show(wanted = position) {
    position = Math.max(0, Math.min(wanted, last));
    const step = /** @type {Step} */ (steps[position]);
    const filled = new Map(steps.slice(0, position + 1).map(({ slot, shown }) => [slot, shown]));
    for (const [index, { ways, best }] of slots.entries()) {
      write(ways, filled.get(index) ?? "");
      for (const marked of [ways, best]) {
        marked?.classList.toggle("current", index === step.slot);
        marked?.classList.toggle("source", step.sources.includes(index));
      }
    }
    writeSum(sum, step);
    slider.value = `${position}`;
    counter.textContent = `Step ${position + 1} of ${steps.length}`;
    root.classList.toggle("held", holdBox.checked && position < last);
    const cells = [step.slot, ...step.sources].flatMap((slot) => slots[slot]?.ways ?? []);
    const tables = cells.flatMap((cell) => cell.closest("table") ?? []);
    const [cell, table] = [cells.slice(0, 1), tables.slice(0, 1)];
    keepInSight(layers, [tables, [...table, ...cells], cells, table, cell]);
  }

  function pauseAt(wanted = position) {
    clearInterval(timer);
    timer = 0;
    if (play) play.textContent = "Play";
    show(wanted);
  }

  function playOrPause() {
    if (timer) return pauseAt();
    if (position === last) show(0);
    if (play) play.textContent = "Pause";
    timer = window.setInterval(
      () => (position + 1 < last ? show : pauseAt)(position + 1),
      PLAY_INTERVAL_MS,
    );
  }

  /** @type {[label: string, key: string, act: () => void][]} */
  const actions = [
    ["First", "Home", () => pauseAt(0)],
    ["Back", "ArrowLeft", () => pauseAt(position - 1)],
    ["Play", " ", playOrPause],
    ["Next", "ArrowRight", () => pauseAt(position + 1)],
    ["Last", "End", () => pauseAt(last)],
  ];
  const play = actions
    .map(([label, , onclick]) =>
      add(buttons, "button", { id: label.toLowerCase(), textContent: label, onclick }),
    )
    .find(({ id }) => id === "play");
  const enlarge = () =>
    document.fullscreenElement ? document.exitFullscreen() : root.requestFullscreen();
  add(status, "button", {
    textContent: "Full screen",
    hidden: !document.fullscreenEnabled,
    onclick: enlarge,
  });
  slider.oninput = () => pauseAt(slider.valueAsNumber);
  holdBox.onchange = () => {
    show();
    onHold?.(holdBox.checked);
  };
  for (const [index, { ways }] of slots.entries()) {
    const own = steps.flatMap((step, at) => (step.slot === index ? [at] : []));
    ways.classList.toggle("reached", own.length > 0);
    // A slot that adds up several entries shows the next of them on each click.
    ways.onclick = () => pauseAt(own.find((at) => at > position) ?? own[0]);
  }
  listenToKeys(actions, signal);

  const resizes = new ResizeObserver(() => requestAnimationFrame(refit));
  function refit() {
    if (signal?.aborted) return;
    fitCells(layers, lesson);
    show();
  }
  refit();
  resizes.observe(root);
  signal?.addEventListener("abort", () => {
    clearInterval(timer);
    resizes.disconnect();
  });
}

/** @type {(actions: [string, string, () => void][], signal?: AbortSignal) => void} */
function listenToKeys(actions, signal) {
  /** @param {KeyboardEvent} event */
  function obey(event) {
    const [, key, act] = actions.find(([, key]) => key === event.key) ?? [];
    const typing = "textarea, select, dialog *, input:not(.lesson input)";
    const owners = key === " " ? `${typing}, :is(button, summary, input):focus-visible` : typing;
    const isTaken = event.target instanceof Element && event.target.matches(owners);
    if (!act || isTaken || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    act();
  }
  document.addEventListener("keydown", obey, { signal });
}
