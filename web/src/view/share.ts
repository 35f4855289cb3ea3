// The question as a link, kept in the address bar, and as command lines.

import type { Surface } from "../board/surface.ts";
import type { Request } from "../engine/protocol.ts";
import { commandLine } from "../model/command-line.ts";
import { OPENING } from "../model/examples.ts";
import { fromFragment, toFragment } from "../model/link.ts";
import { countRequest, solveRequest, splitRequest, viewRequest } from "../model/requests.ts";
import type { State } from "../model/state.ts";
import type { Store } from "../model/store.ts";
import { add, byId, part, toast } from "./dom.ts";

/** Browsers refuse to change the address much more often. */
const SAVE_INTERVAL_MS = 350;
/** Firefox takes no longer address. */
const MOST_LINK_LENGTH = 1 << 20;

export async function linkedState(): Promise<State | null> {
  const fragment = location.hash.slice(1) || history.state;
  try {
    return fragment ? await fromFragment(fragment) : null;
  } catch (error) {
    toast((error as Error).message);
    return null;
  }
}

export function wireLink(store: Store): void {
  /** False if the state does not fit in a link. The tab's history then keeps it for a reload. */
  async function save(): Promise<boolean> {
    const { draft, view } = store;
    const fragment = await toFragment({ draft, view });
    const address = new URL(`#${fragment.slice(0, MOST_LINK_LENGTH)}`, location.href);
    const fits = address.href.length <= MOST_LINK_LENGTH;
    if (!fits) address.hash = "";
    history.replaceState(fits ? null : fragment, "", address);
    return fits;
  }
  let [isWaiting, isStale] = [false, false];
  store.watch(async (state) => {
    if (state === OPENING && !location.hash) return;
    isStale = true;
    if (isWaiting) return;
    for (isWaiting = true; isStale; ) {
      isStale = false;
      await save();
      await new Promise((resume) => setTimeout(resume, SAVE_INTERVAL_MS));
    }
    isWaiting = false;
  });
  addEventListener("hashchange", async () => {
    const state = await linkedState();
    if (state) store.open(state);
  });
  part("copy-link").onclick = async () => {
    if (!(await save())) toast("This map is too large for a link. Share its file instead.");
    else if (await copy(location.href)) toast("The link is copied. It holds the whole question.");
    else toast("Copy the link from the address bar.");
  };
}

export function wireCommands(store: Store, surface: Surface): void {
  const list = part("commands");
  part("show-commands").onclick = () => {
    const { draft, view } = store;
    const { rows = 0, cols = 0 } = surface.board ?? {};
    const requests: [string, Request | null][] = [
      ["The count", countRequest(draft)],
      ["The contest's output", solveRequest(draft)],
      ["The split", splitRequest(draft, surface.board?.rules)],
      ["What the board shows", viewRequest({ draft, view }, rows * cols)],
    ];
    list.replaceChildren();
    for (const [title, request] of requests) {
      if (!request) continue;
      const [heading, text] = [add(list, "h3", title), add(list, "pre", commandLine(request))];
      const button = add(heading, "button", "Copy");
      button.onclick = async () => {
        getSelection()?.selectAllChildren(text);
        button.textContent = (await copy(text.textContent)) ? "Copied" : "Selected: copy it now";
      };
    }
    byId("command-dialog", HTMLDialogElement).showModal();
    // A map comes first, and may be long.
    for (const text of list.querySelectorAll("pre")) text.scrollTop = text.scrollHeight;
  };
}

/** A page that is served without HTTPS has no clipboard. */
async function copy(text: string): Promise<boolean> {
  try {
    await navigator.clipboard.writeText(text);
    return true;
  } catch {
    return false;
  }
}
