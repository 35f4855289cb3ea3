// The choice of what is shown on the board.

import type { View } from "../model/state.ts";
import type { Store } from "../model/store.ts";
import { byId, part, radios } from "./dom.ts";

export function wireTabs(store: Store): void {
  for (const radio of radios("tab")) {
    radio.onchange = () => {
      store.look({ tab: radio.value as View["tab"] });
      // On a phone the fill and its sum need the whole screen.
      if (radio.value === "steps" && matchMedia("(max-width: 56rem)").matches)
        radio.scrollIntoView();
    };
  }
  const [table, route] = [byId("table", HTMLSelectElement), byId("route", HTMLSelectElement)];
  table.onchange = () => store.look({ table: table.value as View["table"] });
  route.onchange = () => store.look({ route: route.value as View["route"] });
  const direction = byId("direction", HTMLSelectElement);
  direction.onchange = () => store.look({ backward: direction.value === "backward" });
  part("another").onclick = () =>
    store.look({ seed: `${crypto.getRandomValues(new Uint32Array(1))}` });

  const position = byId("route-number", HTMLInputElement);
  const goTo = (wanted: bigint) => wanted >= 1n && store.look({ position: `${wanted}` });
  position.oninput = () => {
    if (/^\d+$/.test(position.value)) goTo(BigInt(position.value));
  };
  part("earlier").onclick = () => goTo(BigInt(store.view.position) - 1n);
  part("later").onclick = () => goTo(BigInt(store.view.position) + 1n);

  store.watch(({ draft, view }) => {
    for (const radio of radios("tab")) radio.checked = radio.value === view.tab;
    Object.assign(document.body.dataset, {
      tab: view.tab,
      route: view.route,
      hold: view.hold,
      streets: draft.streets,
    });
    table.value = view.table;
    route.value = view.route;
    direction.value = view.backward ? "backward" : "forward";
    position.value = view.position;
  });
}
