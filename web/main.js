// Loads the game, and gives it what `src/page.rs` asks for.

import * as files from "./files.js";
import * as game from "./game.js";
import * as lines from "./lines.js";
import { stop } from "./messages.js";
import * as sound from "./sound.js";
import start, { play_out as playOut } from "./starboard.js";
import * as thread from "./thread.js";
import * as transfer from "./transfer.js";

window.starboard = { files, game, lines, sound, thread, transfer, playOut };

/** The game keeps every key from the browser but these, with Ctrl or Command. */
const BROWSERS_KEYS = ["c", "x", "v", "r", "l"];

addEventListener(
  "keydown",
  (event) =>
    (event.ctrlKey || event.metaKey) && BROWSERS_KEYS.includes(event.key.toLowerCase()) && event.stopPropagation(),
  { capture: true },
);
for (const kind of ["copy", "cut", "paste"]) addEventListener(kind, game.wake);
// Another seat's link differs only in its fragment.
addEventListener("hashchange", () => location.reload());
// Plain http has no clipboard.
navigator.clipboard ??= { writeText: async (text) => prompt("Copy this:", text) };

document.querySelector("#table").addEventListener("webglcontextlost", () => {
  stop("The browser has taken away Starboard’s graphics. Your battle is saved: reload to go on.");
});

async function download() {
  const response = await fetch("starboard_bg.wasm");
  if (!response.ok) throw new Error(`the server answered ${response.status}`);
  const progress = document.querySelector("#progress");
  const counted = new TransformStream({
    transform(chunk, onward) {
      progress.value += chunk.length;
      onward.enqueue(chunk);
    },
  });
  return new Response(response.body.pipeThrough(counted), { headers: { "Content-Type": "application/wasm" } });
}

function hasWebGl2() {
  const context = document.createElement("canvas").getContext("webgl2");
  context?.getExtension("WEBGL_lose_context")?.loseContext();
  return Boolean(context);
}

try {
  const program = download().then(WebAssembly.compileStreaming);
  if (hasWebGl2()) {
    const [module] = await Promise.all([program, files.load()]);
    await start({ module_or_path: module });
  } else {
    stop("Starboard needs WebGL2, which this browser lacks or has turned off. Try another browser, or turn on its hardware acceleration.");
  }
} catch (error) {
  stop(`Starboard could not be loaded: ${error.message}.`);
}
