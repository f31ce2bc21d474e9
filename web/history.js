// The tab's history. It has the page once for the home screen, and once more for any other screen,
// so that Back goes back one screen, and leaves the page only from home.

import { request } from "./requests.js";

/** What the game last said of itself. */
const game = { place: "", isHome: true };
/** What follows the page's address, such as a level's link. */
let link = location.search + location.hash;

/** The address that any link to this page starts with. @returns {string} */
export function pageAddress() {
  return location.origin + location.pathname;
}

/** Where the game was before a reload, if this is one. @returns {string | undefined} */
export function storedPlace() {
  return typeof history.state === "string" ? history.state : history.state?.place;
}

/** @param {string} place @param {boolean} isHome */
export function notePlace(place, isHome) {
  Object.assign(game, { place, isHome });
  write();
}

/** @param {string} newLink empty for none */
export function showLink(newLink) {
  if (newLink !== link) {
    link = newLink;
    write();
  }
}

function write() {
  const state = { place: game.place, isSecond: true };
  try {
    if (history.state?.isSecond) {
      history.replaceState(state, "", pageAddress() + link);
    } else if (game.isHome) {
      history.replaceState({ place: "" }, "", pageAddress() + link);
    } else {
      history.replaceState({ place: "" }, "", pageAddress());
      history.pushState(state, "", pageAddress() + link);
    }
  } catch {
    // A browser may refuse, and a reload then starts afresh.
  }
}

addEventListener("popstate", ({ state }) => {
  if (state === null) {
    // Another link to this page has been entered, which differs only after its "#".
    location.reload();
  } else if (game.isHome && !state.isSecond) {
    history.back();
  } else if (!state.isSecond) {
    write();
    request("back");
  }
});
