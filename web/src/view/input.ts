// Where a question comes from: an example, pasted text or a file.

import { toBase64 } from "../engine/base64.ts";
import type { Input, Problem } from "../engine/protocol.ts";
import { DRAWN_KEYS, READING_KEYS } from "../model/controls.ts";
import { EXAMPLES, ofProblem } from "../model/examples.ts";
import { MOST_INPUT_BYTES, type State, withOptions, without } from "../model/state.ts";
import type { Store } from "../model/store.ts";
import { add, byId, isTyping, part, toast } from "./dom.ts";
import { foldUnused } from "./form.ts";

/** A caption with more characters is set in smaller type. */
const SHORT_CAPTION = 120;

export function wireExamples(store: Store, problems: Problem[]): void {
  const select = byId("examples", HTMLSelectElement);
  const states: State[] = [];
  const addGroup = (label: string, examples: [string, State][]) => {
    const group = add(select, "optgroup", { label });
    for (const [textContent, state] of examples)
      add(group, "option", { textContent, value: `${states.push(state) - 1}` });
  };
  addGroup("To begin with", Object.entries(EXAMPLES));
  addGroup(
    "Contest problems",
    problems.map((problem) => [problem.title, ofProblem(problem)]),
  );
  select.onchange = () => {
    const state = states[Number(select.value)];
    if (select.value && state) store.open(state);
    foldUnused();
  };
  store.watch(({ draft }) => {
    const index = states.findIndex((state) => state.draft === draft);
    select.value = index < 0 ? "" : `${index}`;
  });

  const readAs = byId("problem", HTMLSelectElement);
  for (const { name, title } of problems)
    add(readAs, "option", { value: name, textContent: title });
  readAs.onchange = () => {
    const problem = problems.find(({ name }) => name === readAs.value);
    const { draft } = store;
    if (problem)
      store.edit({ ...ofProblem(problem).draft, ...(draft.input && { input: draft.input }) });
    else store.edit({ ...withOptions(draft, { problem: false }), caption: "" });
  };
  store.watch(({ draft }) => {
    readAs.value = `${draft.options.problem ?? ""}`;
  });
}

export function wireInput(store: Store): void {
  const [panel, text] = [
    byId("input", HTMLDetailsElement),
    byId("input-text", HTMLTextAreaElement),
  ];
  const caption = byId("caption", HTMLTextAreaElement);
  caption.oninput = () => store.edit({ ...store.draft, caption: caption.value }, caption);
  text.oninput = () => take(store, text.value ? { text: text.value } : null, text);
  part("open").onclick = () => {
    panel.open = true;
    text.focus();
  };
  let shown: Input | null = null;
  store.watch(({ draft }) => {
    if (caption.value !== draft.caption) caption.value = draft.caption;
    part("caption-copy").textContent = draft.caption;
    caption.classList.toggle("long", draft.caption.length > SHORT_CAPTION);
    if (draft.input === shown) return;
    shown = draft.input;
    const content = shown && "text" in shown ? shown.text : "";
    if (text.value !== content) text.value = content;
    part("file-name").textContent = shown && "name" in shown ? shown.name : "";
    if (document.activeElement !== text) panel.open = Boolean(shown);
  });

  const picker = byId("file", HTMLInputElement);
  part("pick").onclick = () => picker.click();
  picker.onchange = async () => {
    await takeFile(store, picker.files?.[0]);
    picker.value = "";
  };
  document.ondragover = (event) => !event.dataTransfer?.types.includes("Files");
  document.ondrop = (event) => {
    const file = event.dataTransfer?.files[0];
    if (file) event.preventDefault();
    void takeFile(store, file);
  };
  document.addEventListener("paste", (event) => {
    const pasted = event.clipboardData?.getData("text");
    if (pasted && !isTyping(event)) take(store, { text: pasted });
  });
}

/** The rules stay. What was drawn on the old map, and how it was read, do not. */
function take(store: Store, input: Input | null, typingIn?: Element): void {
  const { draft } = store;
  if (input && "text" in input && input.text.length > MOST_INPUT_BYTES) {
    refuseSize("The text");
  } else if (typingIn && draft.input) {
    store.edit({ ...draft, input }, typingIn);
  } else {
    const options = without(draft.options, [...DRAWN_KEYS, "visits", ...READING_KEYS]);
    const caption = options.problem ? draft.caption : "";
    store.edit({ ...draft, input, options, streets: false, caption }, typingIn);
  }
}

async function takeFile(store: Store, file?: File): Promise<void> {
  if (!file) return;
  if (file.size > MOST_INPUT_BYTES) return refuseSize(file.name);
  const content = await file
    .arrayBuffer()
    .catch(() => toast(`${file.name} cannot be read as a file.`));
  if (!content) return;
  const text = new TextDecoder().decode(content);
  // Any other encoding or format goes to the engine's readers untouched.
  const isText = !/[\0\uFFFD]/.test(text);
  take(
    store,
    isText
      ? { text }
      : { name: file.name.replace(/\p{Cc}/gu, "?"), base64: toBase64(new Uint8Array(content)) },
  );
}

function refuseSize(what: string): void {
  toast(
    `${what} is over ${MOST_INPUT_BYTES >> 20} MiB, which is the page's limit. The command line has none.`,
  );
}
