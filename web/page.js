// Loads the game, and keeps the browser's shortcuts from it.

import start from "./glyphcade.js";

/** No host knows this ending, so none packs or unpacks the file on its way. */
const PROGRAM = "glyphcade.wasm.packed";

const canvas = /** @type {HTMLCanvasElement} */ (document.querySelector("#game"));
const progress = /** @type {HTMLProgressElement} */ (document.querySelector("progress"));
const fault = /** @type {HTMLElement} */ (document.querySelector("#fault"));

/** @param {string} message */
function fail(message) {
  if (fault.hidden) {
    /** @type {HTMLElement} */ (fault.querySelector("p")).textContent = message;
    fault.hidden = false;
  }
}

/** @returns {Promise<Response>} the unpacked program, which is compiled as it arrives */
async function download() {
  const response = await fetch(PROGRAM);
  if (!response.ok || !response.body) {
    throw new Error(`${PROGRAM} gave status ${response.status}`);
  }
  const size = Number(response.headers.get("Content-Length"));
  let arrived = 0;
  const count = new TransformStream({
    transform(chunk, stream) {
      arrived += chunk.length;
      if (size > 0) progress.value = arrived / size;
      stream.enqueue(chunk);
    },
  });
  const unpacked = response.body.pipeThrough(count).pipeThrough(new DecompressionStream("gzip"));
  return new Response(unpacked, { headers: { "Content-Type": "application/wasm" } });
}

/**
 * F2 and Ctrl+Z mean nothing to a browser here. AltGr, and Alt on a Mac, type signs.
 * @param {KeyboardEvent} event
 * @returns {boolean}
 */
function isTheBrowsers(event) {
  if (event.getModifierState("AltGraph")) return false;
  if (event.ctrlKey || event.metaKey) return event.key.toLowerCase() !== "z";
  if (event.altKey) return /^\w+$/.test(event.key);
  return /^F\d+$/.test(event.key) && event.key !== "F2";
}

/** @param {KeyboardEvent} event */
function routeKey(event) {
  if (isTheBrowsers(event)) {
    event.stopPropagation();
  } else if (event.target === canvas && !(event.key === "Tab" && event.shiftKey)) {
    // Shift+Tab is the way out to the browser's own controls.
    event.preventDefault();
  }
}

addEventListener("keydown", routeKey, { capture: true });
addEventListener("focus", () => canvas.focus());
// The game sets the attribute while it shows NOT SAVED. The browser then asks its own question.
addEventListener("beforeunload", (event) => {
  if (canvas.hasAttribute("data-unsaved")) event.preventDefault();
});
// Another link to this page may differ only after its "#".
addEventListener("hashchange", () => location.reload());
addEventListener("error", (event) => {
  if (event.error instanceof WebAssembly.RuntimeError) fail("The game has stopped. Reload the page to go on.");
});
canvas.addEventListener("webglcontextlost", () => fail("The browser has dropped the graphics. Reload the page to go on."));

if (!document.createElement("canvas").getContext("webgl2")) {
  fail("This game needs WebGL2, which this browser lacks or has turned off.");
} else {
  try {
    await start({ module_or_path: download() });
    canvas.focus();
  } catch (error) {
    fail(`The game could not be loaded: ${error instanceof Error ? error.message : error}.`);
  }
}
