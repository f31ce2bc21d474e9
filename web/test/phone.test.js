// The page on an emulated phone, by touch alone. The places are those of its layout at this size.

import assert from "node:assert/strict";
import { after, afterEach, before, beforeEach, test } from "node:test";
import { desktop, hintedGame, launch, openTab, serve } from "./support.js";

const PHONE = { viewport: { width: 390, height: 844 }, deviceScaleFactor: 3, isMobile: true, hasTouch: true };
const PLACES = { back: [28, 22], shapes: [135, 500], doors: [100, 535], classic: [195, 315], workshop: [290, 717], secondItem: [195, 118], name: [195, 179], lastField: [195, 425] };
/** In milliseconds. A touch goes by what was last drawn, so the layout must settle first. */
const SETTLING = 2000;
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
  // Chromium on Linux has no share sheet, so these stand in for a phone's, and note what they get.
  await context.addInitScript(() => {
    navigator.share = async (data) => void (window.sharedText = data.text);
    navigator.storage.persist = async () => (window.isLasting = true);
  });
});
afterEach(() => context.close());

/** The middle of a cell of a 9x9 board, such as `e4`, whose first row is at this height. */
const middleOf = (cell, top = 186) => [28 + 41.7 * (cell.charCodeAt(0) - 97), top + 41.7 * (cell.slice(1) - 1)];
/** The middle of one of the buttons at the foot, counted from 0. */
const footerButton = (at, count = 5) => [((at + 0.5) * 390) / count, 800];

async function open(link) {
  const tab = await openTab(context, server.home + link);
  const devTools = await context.newCDPSession(tab.page);
  tab.tap = async ([x, y]) => {
    await tab.page.waitForTimeout(SETTLING);
    await tab.page.touchscreen.tap(x, y);
  };
  tab.swipe = async (from, to) => {
    await tab.page.waitForTimeout(SETTLING);
    for (const [type, points] of [["touchStart", [from]], ["touchMove", [to]], ["touchEnd", []]]) {
      await devTools.send("Input.dispatchTouchEvent", { type, touchPoints: points.map(([x, y]) => ({ x, y })) });
    }
  };
  return tab;
}

/** The home screen, by way of the choice of a look and the first lesson. */
async function openHome() {
  const tab = await open("");
  await tab.tap(PLACES.shapes);
  await tab.waitForTitle("Three in a line");
  await tab.shoot("phone-lesson");
  await tab.tap(PLACES.back);
  await tab.waitForTitle("Lessons");
  await tab.tap(PLACES.back);
  await tab.page.waitForFunction(() => document.title === "Glyphcade");
  return tab;
}

const sharedText = async (tab) => (await tab.page.waitForFunction(() => window.sharedText)).jsonValue();

test("swipes and taps win a level on a sharp canvas, whose result goes to the share sheet", async () => {
  const level = "candy --level first-bite --seed 7";
  const swaps = hintedGame(level);
  const tab = await open("?level=first-bite&seed=7");
  assert.equal(await tab.page.evaluate(() => document.querySelector("canvas").width), 3 * 390);
  await tab.tap(footerButton(2, 4));
  await tab.waitForNews("Tap Hint again");
  for (const [at, swap] of swaps.entries()) {
    const [from, to] = swap.split(" ").map((cell) => middleOf(cell));
    if (at % 2 === 0) {
      await tab.swipe(from, to);
    } else {
      await tab.tap(from);
      await tab.tap(to);
    }
    await tab.waitForTitle(`Moves left ${desktop(level, swaps.slice(0, at + 1)).moves_left}`);
  }
  await tab.waitForTitle("You won!");
  await tab.shoot("phone-won");
  assert.equal(JSON.parse((await tab.stored("scores.jsonl"))[0]).hint, false);
  await tab.tap(footerButton(1));
  await tab.page.waitForFunction(() => window.isLasting);
  assert.ok((await sharedText(tab)).endsWith(`${server.home}?level=first-bite&seed=7`));
  await tab.page.getByText("Shared.").waitFor();
  await tab.page.tap("#close");

  await tab.page.setViewportSize({ width: 844, height: 390 });
  await tab.page.waitForFunction(() => document.querySelector("canvas").width === 3 * 844);
  await tab.shoot("phone-rotated");
});

test("five taps finish a hunt", async () => {
  const tab = await open("?game=prizes");
  for (let column = 0; column < 5; column++) {
    await tab.tap([59 + 54 * column, 326]);
    await tab.waitForStored(column < 4 ? "saves/" : "replays/", `2 ${column}"`);
  }
  await tab.waitForTitle("You found");
  await tab.shoot("phone-hunt");
});

test("Doors is set up in a real field, and played to its end", async () => {
  const tab = await openHome();
  await tab.tap(PLACES.doors);
  await tab.waitForTitle("Doors puzzle");
  await tab.tap(PLACES.classic);
  await tab.page.locator("#typed:visible").fill("12");
  await tab.page.tap("#prompt button");
  await tab.page.getByText("How many rounds").waitFor();
  await tab.page.tap("#prompt button");
  await tab.waitForTitle("Round 5 of 5");
  await tab.waitForTitle("of 12");
  await tab.shoot("phone-doors");
});

test("a level is drawn, named with accents, and shared as a link that opens it", async () => {
  const tab = await openHome();
  await tab.tap(PLACES.workshop);
  await tab.waitForTitle("Workshop");
  await tab.tap(PLACES.secondItem);
  await tab.waitForTitle("Editor");
  await tab.swipe(middleOf("c5", 180), middleOf("d5", 180));
  await tab.waitForStored("drafts/", "jelly");
  await tab.shoot("phone-editor");
  await tab.tap(footerButton(0));
  await tab.tap(PLACES.name);
  const field = tab.page.locator("#typed:visible");
  await field.fill(`${await field.inputValue()}Crème brûlée`);
  await tab.page.tap("#prompt button");
  await tab.waitForTitle("Crème brûlée");
  await tab.page.locator("#prompt").waitFor({ state: "hidden" });
  for (let times = 0; times < 4; times++) await tab.swipe([195, 460], [195, 100]);
  await tab.shoot("phone-fields");
  await tab.tap(PLACES.lastField);

  const friend = await openTab(context, await sharedText(tab));
  await friend.waitForTitle("Candy: Crème brûlée");
  await friend.waitForTitle("Jelly left 2 of 2");
});
