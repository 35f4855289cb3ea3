// Joins the page, its scripts and the engine into target/playground.html.

import { createHash } from "node:crypto";
import { readFileSync, writeFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { buildSync } from "esbuild";

const MOST_BYTES = 4_000_000;

/** @type {(entry: string, define?: Record<string, string>) => string} */
function bundled(entry, define = {}) {
  const { outputFiles } = buildSync({
    entryPoints: [entry],
    define,
    bundle: true,
    minify: true,
    format: "esm",
    target: ["chrome111", "firefox121", "safari16.4"],
    write: false,
  });
  return outputFiles.map(({ text }) => text).join("");
}

/** @type {(text: string) => string} */
const hashed = (text) => `'sha256-${createHash("sha256").update(text).digest("base64")}'`;

const engine = gzipSync(readFileSync("../target/web/engine.wasm"), { level: 9 });
const style = bundled("src/style/main.css");
const script = bundled("src/main.ts", {
  GZIPPED_ENGINE: JSON.stringify(engine.toString("base64")),
  WORKER_SOURCE: JSON.stringify(bundled("src/engine/worker.ts")),
});
// The browser itself then refuses the network, and any script or style but these.
const policy = `default-src 'none'; img-src data:; worker-src blob:; style-src ${hashed(style)}; script-src ${hashed(script)} 'wasm-unsafe-eval'`;
const head = `<meta http-equiv="Content-Security-Policy" content="${policy}">
<style>${style}</style>
<script type="module">${script}</script>`;

const page = readFileSync("src/index.html", "utf8").replace("<!-- bundle -->", () => head);
const bytes = Buffer.byteLength(page);
if (bytes > MOST_BYTES) throw new Error(`the page has ${bytes} bytes, and may have ${MOST_BYTES}`);
writeFileSync("../target/playground.html", page);
console.log(`target/playground.html: ${bytes} bytes`);
