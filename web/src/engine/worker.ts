// The thread that does the work. Its first message is the module, and each later one a request.

import { LABELS } from "../model/controls.ts";
import { Instance } from "./instance.ts";
import type { Request } from "./protocol.ts";

self.onmessage = ({ data }: MessageEvent<WebAssembly.Module>) => {
  const instance = new Instance(data);
  self.onmessage = ({ data }: MessageEvent<Request>) =>
    self.postMessage(instance.ask(data, LABELS));
};
