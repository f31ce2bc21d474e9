// The page on an emulated phone. The places that are touched are those of its layout at this size.

import assert from "node:assert/strict";
import { after, afterEach, before, beforeEach, test } from "node:test";
import { desktop, launch, openTab, serve } from "./support.js";

const PHONE = { viewport: { width: 390, height: 844 }, deviceScaleFactor: 3, isMobile: true, hasTouch: true };
let server, browser, context;

// Without the flag, Chromium tells the canvas its size at a ratio of 1.
before(async () => ([server, browser] = await Promise.all([serve(), launch("--force-device-scale-factor=3")])));
after(async () => {
  await browser.close();
  server.stop();
});
beforeEach(async () => {
  context = await browser.newContext({ ...PHONE, serviceWorkers: "block" });
  context.setDefaultTimeout(60_000);
});
afterEach(() => context.close());

/** A tap goes by what was last drawn, so this waits for the layout to settle. */
async function open(link) {
  const tab = await openTab(context, server.home + link);
  await tab.page.waitForTimeout(2500);
  return tab;
}

/** The middle of a cell of a 9x9 board, such as `e4`. */
const middleOf = (cell) => ({ x: 28 + 41.7 * (cell.charCodeAt(0) - 97), y: 242 + 41.7 * (cell.slice(1) - 1) });

test("a swipe makes a move on a sharp canvas, which survives a rotation", async () => {
  const level = "candy --level first-bite --seed 7";
  const swap = desktop(level).legal[0];
  const tab = await open("?level=first-bite&seed=7");
  assert.equal(await tab.page.evaluate(() => document.querySelector("canvas").width), 3 * 390);
  const [from, to] = swap.split(" ").map(middleOf);
  const devTools = await context.newCDPSession(tab.page);
  for (const [type, touchPoints] of [["touchStart", [from]], ["touchMove", [to]], ["touchEnd", []]]) {
    await devTools.send("Input.dispatchTouchEvent", { type, touchPoints });
  }
  await tab.waitForStored("saves/", swap);
  await tab.waitForTitle(`Moves left ${desktop(level, [swap]).moves_left}`);
  await tab.page.setViewportSize({ width: 844, height: 390 });
  await tab.page.waitForFunction(() => document.querySelector("canvas").width === 3 * 844);
  await tab.shoot("phone-rotated");
});

test("five taps finish a hunt", async () => {
  const tab = await open("?game=prizes");
  for (let column = 0; column < 5; column++) {
    // The board moves up or down a little with the words under it, so the row may vary.
    await tab.page.touchscreen.tap(60 + 54 * column, 354);
    await tab.waitForStored(column < 4 ? "saves/" : "replays/", ` ${column}"`);
    await tab.page.waitForTimeout(2500);
  }
  await tab.waitForTitle("You found");
  await tab.shoot("phone-hunt");
});

test("a prompt is answered in a real field, accents included", async () => {
  const tab = await open("");
  await tab.press("Escape");
  await tab.send("editor");
  await tab.waitForTitle("Editor");
  await tab.page.waitForTimeout(2500);
  const cell = middleOf("e5");
  await tab.page.touchscreen.tap(cell.x, cell.y + 19);
  await tab.waitForStored("drafts/", "jelly");
  await tab.press(":");
  await tab.page.locator("#typed:visible").fill("set name Crème brûlée");
  await tab.page.tap("#prompt button");
  await tab.waitForTitle("Crème brûlée");
  await tab.page.locator("#prompt").waitFor({ state: "hidden" });
});
