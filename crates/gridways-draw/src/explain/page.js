"use strict";
const byId = (id) => document.getElementById(id);
const lesson = JSON.parse(byId("data").textContent);
const { steps } = lesson;
const PLAY_INTERVAL_MS = 500;

// All text goes in through textContent, so none of it is ever read as markup.
function append(parent, tag, text = "") {
  const element = parent.appendChild(document.createElement(tag));
  element.textContent = text;
  return element;
}

function writeProse() {
  document.title = byId("title").textContent = `Counting routes: ${lesson.title}`;
  lesson.rules.forEach((rule) => append(byId("rules"), "li", rule));
  lesson.remarks.forEach((remark) => append(byId("remarks"), "li", remark));
  lesson.answer.forEach((line) => append(byId("answer"), "p", line));
  byId("meaning").textContent = lesson.meaning;
  byId("equations").textContent = lesson.equations.join("\n");
  byId("caveats").textContent = steps.length ? "" : "Nothing is filled in here. ";
  byId("caveats").textContent += lesson.caveats.join(" ");
  if (lesson.valueName) byId("value-key").textContent = `; the small number is the ${lesson.valueName}`;
}

// Returns the cells of one grid, row by row.
function buildGrid(title) {
  const table = append(byId("layers"), "table");
  append(table, "caption", title);
  const heading = append(table, "tr");
  ["", ...lesson.cols].forEach((col) => append(heading, "th", col));
  return lesson.rows.flatMap((row, rowIndex) => {
    const line = append(table, "tr");
    append(line, "th", row);
    return lesson.cols.map((_, colIndex) => {
      const { wall, marks, value } = lesson.cells[rowIndex * lesson.cols.length + colIndex];
      const slot = append(line, "td");
      slot.classList.toggle("wall", wall);
      Object.assign(slot.dataset, { marks, value: value ?? "" });
      return slot;
    });
  });
}

// The best values are found before the fill, so their grids are full from the start.
const slots = [];
const bestSlots = [];
lesson.layers.forEach((title, layer) => {
  const best = lesson.bests[layer];
  if (best) {
    const grid = buildGrid(best.title);
    grid.forEach((slot, index) => (slot.textContent = best.shown[index] ?? ""));
    bestSlots.push(...grid);
  }
  slots.push(...buildGrid(title));
});
let position = 0;
let timer = null;

function show(wanted) {
  position = Math.max(0, Math.min(wanted, steps.length - 1));
  const step = steps[position];
  const shown = new Map(steps.slice(0, position + 1).map(({ slot, shown }) => [slot, shown]));
  slots.forEach((slot, index) => {
    const text = shown.get(index) ?? "";
    if (slot.textContent !== text) slot.textContent = text;
    for (const marked of [slot, bestSlots[index]]) {
      marked?.classList.toggle("current", index === step.slot);
      marked?.classList.toggle("source", step.sources.includes(index));
    }
  });
  byId("sum").textContent = step.sum;
  byId("slider").value = position;
  byId("position").textContent = `Step ${position + 1} of ${steps.length}`;
}

function pause() {
  clearInterval(timer);
  timer = null;
  byId("play").textContent = "Play";
}

function goTo(wanted) {
  pause();
  show(wanted);
  slots[steps[position].slot].scrollIntoView({ block: "nearest", inline: "nearest" });
}

function playOrPause() {
  if (timer !== null) return pause();
  if (position === steps.length - 1) show(0);
  byId("play").textContent = "Pause";
  timer = setInterval(() => {
    show(position + 1);
    if (position === steps.length - 1) pause();
  }, PLAY_INTERVAL_MS);
}

// A slot that adds up several entries shows the next of them on each click.
function visit(slot) {
  const next = steps.findIndex((step, index) => step.slot === slot && index > position);
  goTo(next >= 0 ? next : steps.findIndex((step) => step.slot === slot));
}

function listen() {
  const actions = [
    ["first", "Home", () => goTo(0)],
    ["back", "ArrowLeft", () => goTo(position - 1)],
    ["play", " ", playOrPause],
    ["next", "ArrowRight", () => goTo(position + 1)],
    ["last", "End", () => goTo(steps.length - 1)],
  ];
  actions.forEach(([id, , act]) => byId(id).addEventListener("click", act));
  document.addEventListener("keydown", (event) => {
    const action = actions.find(([, key]) => key === event.key);
    const pressesButton = event.key === " " && event.target.matches("button:focus-visible");
    if (!action || pressesButton || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    action[2]();
  });
  byId("slider").max = steps.length - 1;
  byId("slider").addEventListener("input", (event) => goTo(Number(event.target.value)));
  for (const slot of new Set(steps.map((step) => step.slot))) {
    slots[slot].classList.add("reached");
    slots[slot].addEventListener("click", () => visit(slot));
  }
}

// Cells have their final width from the start, so that nothing shifts during the fill.
function sizeCells() {
  const numbers = steps.map((step) => step.shown.length);
  const values = lesson.cells.map((cell) => (cell.value ?? "").length * 0.7);
  const widest = [...numbers, ...values].reduce((a, b) => Math.max(a, b), 3.5);
  byId("layers").style.setProperty("--cell", `${widest}ch`);
}

writeProse();
byId("fill").hidden = steps.length === 0;
if (steps.length) {
  sizeCells();
  listen();
  show(lesson.opening);
}
