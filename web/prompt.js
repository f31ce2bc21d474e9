// A real field for the game's prompt, since only that brings up a phone's keyboard.

import { canvas, element } from "./elements.js";
import { request } from "./requests.js";

const form = element("#prompt", HTMLFormElement);
const field = element("#typed", HTMLInputElement);

/** A player with keys types into the game itself. */
let usesFinger = false;
/** What the game's prompt held when it last told. @type {string | undefined} */
let inGame;
/** The values that have been sent, and have yet to come back. @type {string[]} */
let sent = [];

canvas.addEventListener("pointerdown", (event) => (usesFinger = event.pointerType === "touch"));

/** @param {string | undefined} question none if no prompt is open @param {string} typed */
export function showPrompt(question, typed) {
  const isOpen = question !== undefined && usesFinger;
  if (isOpen) {
    element("#prompt label", HTMLElement).textContent = question;
    // The game's echo of an earlier letter must not undo a later one.
    if (typed !== inGame && !sent.includes(typed)) field.value = typed;
    if (typed === field.value) sent = [];
  }
  inGame = isOpen ? typed : undefined;
  if (form.hidden === isOpen) {
    form.hidden = !isOpen;
    sent = [];
    // Safari brings up no keyboard for this, outside a tap. There the player taps the field.
    (isOpen ? field : canvas).focus();
  }
}

field.addEventListener("input", () => {
  sent.push(field.value);
  request("typed", field.value);
});
form.addEventListener("submit", (event) => {
  event.preventDefault();
  request("typed", field.value);
  request("accept");
  // The answer may bring another question, whose field starts empty.
  field.value = "";
  sent = [];
});
addEventListener("paste", (event) => {
  if (document.activeElement === canvas) request("paste", event.clipboardData?.getData("text") ?? "");
});
