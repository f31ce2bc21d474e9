// The parts of index.html.

/**
 * @template {HTMLElement} Kind
 * @param {string} selector
 * @param {new () => Kind} kind
 * @returns {Kind}
 */
export function element(selector, kind) {
  const found = document.querySelector(selector);
  if (!(found instanceof kind)) throw new Error(`the page has no ${selector}`);
  return found;
}

export const canvas = element("#game", HTMLCanvasElement);

/** Covers the game with a message. The first one stays. @param {string} message */
export function fail(message) {
  const fault = element("#fault", HTMLElement);
  if (fault.hidden) {
    element("#fault p", HTMLElement).textContent = message;
    fault.hidden = false;
  }
}
