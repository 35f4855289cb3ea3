import { drawByKeyboard } from "./board/keyboard.ts";
import { drawByPointer } from "./board/pointer.ts";
import { Surface } from "./board/surface.ts";
import { ask } from "./engine/engine.ts";
import { OPENING } from "./model/examples.ts";
import { Store } from "./model/store.ts";
import { keepFresh } from "./refresh.ts";
import { buildForm } from "./view/form.ts";
import { wireExamples, wireInput } from "./view/input.ts";
import { linkedState, wireCommands, wireLink } from "./view/share.ts";
import { wireTabs } from "./view/tabs.ts";
import { wireToolbar } from "./view/toolbar.ts";

const store = new Store((await linkedState()) ?? OPENING);
const surface = new Surface(store.draft);
// Asked first, so that a link to long work cannot hold up the examples.
const problems = ask({ command: "problems", input: null, question: {}, options: {} });

drawByPointer(store, surface);
drawByKeyboard(store, surface);
wireToolbar(store, surface);
wireTabs(store);
buildForm(store);
wireInput(store);
wireLink(store);
wireCommands(store, surface);
keepFresh(store, surface);
wireExamples(store, (await problems).answer ?? []);
