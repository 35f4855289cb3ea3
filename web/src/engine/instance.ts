// Calls into the WebAssembly module.

import { fromBase64 } from "./base64.ts";
import type { Command, Reply, Request } from "./protocol.ts";

interface Exports {
  memory: WebAssembly.Memory;
  buffer_resize(length: number): void;
  buffer_start(): number;
  buffer_length(): number;
  answer(): void;
}

/** An instance never gives memory back, so one that has grown past this is dropped. */
const KEPT_BYTES = 128 << 20;
const NO_MEMORY =
  "this needs more memory than the page has; make the question smaller, or copy the command line";

export class Instance {
  readonly #module: WebAssembly.Module;
  #exports: Exports | undefined;

  constructor(module: WebAssembly.Module) {
    this.#module = module;
  }

  /** `labels` are what messages should call the options. */
  ask<C extends Command>({ input, ...request }: Request<C>, labels = {}): Reply<C> {
    const map = input && ("text" in input ? input : { bytes: [...fromBase64(input.base64)] });
    const question = { ...request.question, ...(map && { map }) };
    const sent = new TextEncoder().encode(JSON.stringify({ ...request, question, labels }));
    const reply = new TextDecoder().decode(this.#exchange(sent));
    return reply ? JSON.parse(reply) : { fault: { message: NO_MEMORY, cells: [] }, notes: [] };
  }

  #exchange(request: Uint8Array): Uint8Array {
    const wasm =
      this.#exports ?? (new WebAssembly.Instance(this.#module).exports as unknown as Exports);
    const buffer = () =>
      new Uint8Array(wasm.memory.buffer, wasm.buffer_start(), wasm.buffer_length());
    this.#exports = undefined;
    wasm.buffer_resize(request.length);
    buffer().set(request);
    try {
      wasm.answer();
      if (wasm.memory.buffer.byteLength <= KEPT_BYTES) this.#exports = wasm;
    } catch (error) {
      // After a trap the instance is unfit for more, but its buffer tells why.
      if (!(error instanceof WebAssembly.RuntimeError)) throw error;
    }
    return buffer();
  }
}
