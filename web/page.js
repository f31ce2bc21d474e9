// Starts the game, and sees to what can go wrong with it.

import { download } from "./download.js";
import { canvas, fail } from "./elements.js";
import start from "./glyphcade.js";
import { routeKey } from "./keys.js";

/** In milliseconds. If the graphics are lost again this soon, reloading does not help. */
const SHORTEST_RECOVERY = 10_000;

/** A reload brings the game back as it was, with new graphics. */
function recoverGraphics() {
  const isReload = performance.getEntriesByType("navigation").some((entry) => "type" in entry && entry.type === "reload");
  if (canvas.hasAttribute("data-unsaved") || (isReload && performance.now() < SHORTEST_RECOVERY)) {
    fail("The browser has dropped the graphics. Reload the page to go on.");
  } else if (document.hidden) {
    document.addEventListener("visibilitychange", () => location.reload());
  } else {
    location.reload();
  }
}

let hasAskedForStorage = false;

/** Firefox puts a question over the board for this, so it waits until there is a result or a level to lose. */
async function askForLastingStorage() {
  try {
    if (hasAskedForStorage || !Object.keys(localStorage).some((key) => /^glyphcade:.*(scores|levels)/.test(key))) return;
    hasAskedForStorage = true;
    await navigator.storage.persist();
  } catch {
    // The storage is refused, or cannot be made to last. The game reminds the player to back up.
  }
}

addEventListener("keydown", routeKey, { capture: true });
addEventListener("focus", () => {
  if (document.activeElement === document.body) canvas.focus();
});
// The browser asks its own question.
addEventListener("beforeunload", (event) => {
  if (canvas.hasAttribute("data-unsaved")) event.preventDefault();
});
addEventListener("error", (event) => {
  if (event.error instanceof WebAssembly.RuntimeError) fail("The game has stopped. Reload the page to go on.");
});
canvas.addEventListener("webglcontextlost", recoverGraphics);
// After a tap, a browser pretends that a mouse has clicked, which would take the focus from the prompt's field.
canvas.addEventListener("touchend", (event) => event.cancelable && event.preventDefault());
// A right click and a long press belong to the game, so they open no menu of the browser's.
canvas.addEventListener("contextmenu", (event) => event.preventDefault());
for (const kind of ["pointerup", "keyup"]) canvas.addEventListener(kind, askForLastingStorage);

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
