// The way from the page's own controls to the game.

/** @typedef {"back" | "restore" | "paste" | "typed" | "accept"} Kind */

/** @type {(kind: Kind, text: string) => void} */
let game = () => {};

/** The game calls this once it runs. @param {typeof game} listener */
export function listen(listener) {
  game = listener;
}

/** @param {Kind} kind @param {string} [text] */
export function request(kind, text = "") {
  game(kind, text);
}
