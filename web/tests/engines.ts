// The two builds of gridways. Tests run in the folder web.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { Instance } from "../src/engine/instance.ts";

export const wasm = new Instance(new WebAssembly.Module(readFileSync("../target/web/engine.wasm")));

/** Where commands run. */
export const folder = mkdtempSync(join(tmpdir(), "gridways-"));
process.on("exit", () => rmSync(folder, { recursive: true }));

/** Runs a command line in a shell, with the native binary and the page's memory limit. */
export function native(line: string) {
  assert(process.env.GRIDWAYS, "set GRIDWAYS to the path of the gridways binary");
  const script = `gridways() { "$GRIDWAYS" "$@" --max-memory 512MiB; }\n${line}`;
  const done = spawnSync("sh", {
    input: script,
    cwd: folder,
    encoding: "utf8",
    maxBuffer: 1 << 28,
    timeout: 60_000,
  });
  assert.ifError(done.error);
  return done;
}
