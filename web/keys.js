// Which keys are the game's, and which the browser's.

import { canvas } from "./elements.js";

/** With Ctrl or Cmd: undo, redo, and the editor's save and copy. */
const GAME_LETTERS = ["z", "y", "s", "c"];
/** The game must see these go down, or it would learn of them one key late. */
const MODIFIERS = ["Control", "Shift", "Alt", "Meta", "AltGraph"];

/** AltGr, and Alt on a Mac, type signs. @param {KeyboardEvent} event @returns {boolean} */
function isTheBrowsers(event) {
  if (event.getModifierState("AltGraph")) return false;
  // With Ctrl, the arrows shift a level in the editor.
  if (event.ctrlKey && event.key.startsWith("Arrow")) return false;
  if (event.ctrlKey || event.metaKey) return !GAME_LETTERS.includes(event.key.toLowerCase());
  if (event.altKey) return /^\w+$/.test(event.key);
  return /^F\d+$/.test(event.key) && !["F1", "F2"].includes(event.key);
}

/** @param {KeyboardEvent} event */
export function routeKey(event) {
  if (event.target !== canvas || MODIFIERS.includes(event.key)) return;
  if (isTheBrowsers(event)) {
    event.stopPropagation();
  } else if (!(event.key === "Tab" && event.shiftKey)) {
    // Shift+Tab is the way out to the browser's own controls.
    event.preventDefault();
  }
}
