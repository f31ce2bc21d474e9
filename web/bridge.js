// All that the game calls in the page. src/frontend/window/standalone/page/bridge.rs is its other end.

import { canvas, element, fail } from "./elements.js";

export { notePlace, pageAddress, showLink, storedPlace } from "./history.js";
export { showPrompt } from "./prompt.js";
export { listen } from "./requests.js";
export { askForFile, offerFile, share } from "./sheet.js";

export function endLoading() {
  element("#loading", HTMLElement).remove();
}

/** @param {string} title */
export function showTitle(title) {
  document.title = title;
}

/** page.js asks before the player leaves while this is true. @param {boolean} isUnsaved */
export function noteUnsaved(isUnsaved) {
  canvas.toggleAttribute("data-unsaved", isUnsaved);
}

/** Has a screen reader say these words. @param {string} words */
export function announce(words) {
  element("#news", HTMLElement).textContent = words;
}

/** @param {string} description */
export function tellRenderError(description) {
  fail(`The graphics have reported an error: ${description}`);
}
