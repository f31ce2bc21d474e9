// Every key that the help lists, screen by screen, checked by what it does to the game.

import assert from "node:assert/strict";
import { after, afterEach, before, beforeEach, test } from "node:test";
import { desktop, launch, openTab, serve } from "./support.js";

let server, browser, context;

before(async () => ([server, browser] = await Promise.all([serve(), launch()])));
after(async () => {
  await browser.close();
  server.stop();
});
beforeEach(async () => {
  const permissions = ["clipboard-read", "clipboard-write"];
  context = await browser.newContext({ viewport: { width: 1000, height: 640 }, permissions, serviceWorkers: "block" });
  context.setDefaultTimeout(60_000);
  await context.addInitScript(() => (localStorage["glyphcade:/data/settings.toml"] ??= 'theme = "plain"\nanimation = "off"\n'));
});
afterEach(() => context.close());

const open = (link) => openTab(context, server.home + link);

/** Presses the keys of each row, and waits for its words in the title. @param {[string, string][]} rows */
async function pressForTitles(tab, rows) {
  for (const [keys, title] of rows) {
    await tab.press(keys);
    await tab.waitForTitle(title);
  }
}

/** What these keys put on the clipboard. */
async function copiedBy(tab, keys) {
  await tab.page.evaluate(() => navigator.clipboard.writeText(""));
  await tab.press(keys);
  await tab.page.getByText("Copied to the clipboard.").waitFor();
  await tab.page.click("#close");
  await tab.page.waitForFunction(() => document.activeElement.id === "game");
  return tab.page.evaluate(() => navigator.clipboard.readText());
}

test("the keys that move and choose", async () => {
  const tab = await open("?game=prizes");
  await tab.press("ArrowRight ArrowRight ArrowDown Space ArrowLeft Enter PageDown Space ArrowUp Space PageUp Space");
  await tab.waitForTitle("You found");
  assert.deepEqual(JSON.parse((await tab.stored("replays/"))[0]).commands, ["1 2", "1 1", "5 1", "4 1", "0 1"]);
});

test("the keys of a game of Candy", async () => {
  const tab = await open("?level=lessons/three-in-a-line");
  await pressForTitles(tab, [
    ["Shift+ArrowDown", "Moves left 1"],
    ["u", "Moves left 2"],
    ["r", "Moves left 1"],
    ["Control+z", "Moves left 2"],
    ["Control+y", "Moves left 1"],
    ["Control+z", "Moves left 2"],
    ["Control+Shift+Z", "Moves left 1"],
    ["y", "Moves left 2"],
    ["Tab", "One after another"],
    ["Escape", "Lessons"],
  ]);
  await tab.send("menu", "endless", "new 7");
  await tab.waitForTitle("Seed 7");
  await tab.press("h");
  await tab.waitForNews(`Hint: ${desktop("candy --endless --seed 7", ["hint"]).hint}`);
  assert.match(await copiedBy(tab, "c"), /Endless.*seed=7/);
  // The help and More each take the Esc that would otherwise leave the game.
  await pressForTitles(tab, [["? Escape n", "Seed 8"], ["F1 Escape n", "Seed 9"], ["i Escape n", "Seed 10"], ["/ Escape n", "Seed 11"], ["e", "0 points"]]);
  for (const [key, setting] of [["t", 'theme = "paper"'], ["Shift+Equal", "text_size = 1"], ["=", "text_size = 2"], ["-", "text_size = 1"]]) {
    await tab.press(key);
    await tab.waitForStored("settings.toml", setting);
  }
});

test("the keys that step", async () => {
  const tab = await open("?game=doors&rooms=30&rounds=5");
  await pressForTitles(tab, [["Home", "Round 0"], [".", "Round 1"], ["End", "Round 5"], [",", "Round 4"], ["p", "Round 5"]]);
});

test("the keys of the editor", async () => {
  const tab = await open("");
  /** The row of the newest draft's or level's drawing of the board. */
  const waitForRow = (start, row) => tab.page.waitForFunction(([start, row]) => {
    const texts = Object.keys(localStorage).filter((key) => key.includes(start) && key.endsWith(".json") && localStorage[key].startsWith("{")).map((key) => localStorage[key]);
    return texts.some((text) => (start === "drafts/" ? JSON.parse(text).text : text).replace(/ +/g, " ").includes(row));
  }, [start, row]);
  await tab.send("editor", "put a1 G");
  await tab.waitForTitle("Editor");
  for (const [keys, row] of [
    ["9 Space", "R ? ? ? ? ? ? ? ?"],
    ["c ArrowRight Space", "R Y ? ? ? ? ? ? ?"],
    [". ArrowRight Space", "R Y G- ? ? ? ? ? ?"],
    ["x Space", "R Y G| ? ? ? ? ? ?"],
    [", Space", "R Y Y ? ? ? ? ? ?"],
    ["Delete", "R Y ? ? ? ? ? ? ?"],
    ["m Space", "R Y Y ? ? ? Y ? ?"],
    ["v ArrowLeft Backspace", "R ? ? ? ? ? ? ? ?"],
  ]) {
    await tab.press(keys);
    await waitForRow("drafts/", row);
  }
  await pressForTitles(tab, [["Tab Enter M i n e Enter Tab", "Editor: Mine"], ["p", "Testing"], ["p", "Editor: Mine"]]);
  await tab.press("F2");
  await tab.waitForStored("levels/mine.toml", "Mine");
  await tab.send("set target 500", "set moves 77");
  await tab.press("Control+s");
  await tab.waitForStored("levels/mine.toml", "moves = 77");
  await tab.waitForTitle("Win rate 100%");
  await tab.press("b");
  await tab.page.waitForFunction(() => Object.keys(localStorage).some((key) => key.includes("drafts/") && localStorage[key].startsWith("{") && /moves = [1-9]\n/.test(JSON.parse(localStorage[key]).text)));
  assert.match(await copiedBy(tab, "l"), /#z=/);
  await pressForTitles(tab, [["F2 n", "Editor: untitled"], ["o m i n e Enter", "Editor: Mine"]]);
});

test("the keys of My levels", async () => {
  await context.addInitScript(() => {
    if (localStorage.length > 1) return;
    for (const name of ["a", "b"]) localStorage[`glyphcade:/data/levels/sweets/${name}.toml`] = `name = "Level ${name}"`;
  });
  const tab = await open("");
  await tab.send("my levels");
  await tab.press("c");
  const [download] = await Promise.all([tab.page.waitForEvent("download"), tab.page.click("#download")]);
  assert.match(download.suggestedFilename(), /sweets/);
  await tab.page.click("#close");
  await tab.page.waitForFunction(() => document.activeElement.id === "game");
  for (const [keys, file, text] of [
    ["Enter ]", "play-order.txt", "b.toml\na.toml"],
    ["[", "play-order.txt", "a.toml\nb.toml"],
    ["F2 z Enter", "z.toml", "Level a"],
  ]) {
    await tab.press(keys);
    await tab.waitForStored(`levels/sweets/${file}`, text);
  }
  await tab.press("Delete y Enter");
  await tab.waitForStored("trash/", "Level a");
  await pressForTitles(tab, [["e", "Editor: Level b"]]);
});
