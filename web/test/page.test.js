// The built page, played in Chromium.

import assert from "node:assert/strict";
import { mkdtempSync, readFileSync, readdirSync, rmSync, statSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { after, afterEach, before, beforeEach, test } from "node:test";
import { SITE, Tab, desktop, hintedGame, launch, serve } from "./support.js";

const PUDDLE = "candy --level puddle --seed 7";
const HUNT = ["0 0", "0 1", "0 2", "0 3", "0 4"];
const folder = mkdtempSync(path.join(tmpdir(), "glyphcade-"));
let server, browser, context, crashes;

before(async () => ([server, browser] = await Promise.all([serve(), launch()])));
after(async () => {
  await browser.close();
  server.close();
  rmSync(folder, { recursive: true });
});
beforeEach(async () => {
  crashes = [];
  const permissions = ["clipboard-read", "clipboard-write"];
  context = await browser.newContext({ viewport: { width: 1000, height: 640 }, permissions, serviceWorkers: "block" });
  context.setDefaultTimeout(60_000);
  context.on("weberror", (error) => crashes.push(error.error().message));
});
afterEach(async () => {
  await context.close();
  assert.deepEqual(crashes, []);
});

const address = (link) => `http://127.0.0.1:${server.address().port}/games/${link}`;
const newTab = async () => new Tab(await context.newPage());

/** @param {string} link @param {Tab} [tab] @returns {Promise<Tab>} */
async function open(link, tab) {
  tab ??= await newTab();
  await tab.page.goto(address(link));
  await tab.loaded();
  return tab;
}

/** What the desktop makes of a file that the page has stored. @param {string} text */
function replayed(text) {
  writeFileSync(path.join(folder, "replay.json"), text);
  return desktop(`replay ${path.join(folder, "replay.json")}`);
}

test("the download is under 8.5 MB, and the first frame fills the tab", async (t) => {
  const size = readdirSync(SITE, { recursive: true }).filter((name) => name !== "LICENCES.txt").reduce((sum, name) => sum + statSync(path.join(SITE, name)).size, 0);
  assert.ok(size < 8.5e6, `${size} bytes`);
  const tab = await open("");
  t.diagnostic(`${size} bytes; first frame after ${Math.round(await tab.page.evaluate(() => performance.now()))} ms`);
  await tab.shoot("welcome");
  await tab.page.setViewportSize({ width: 700, height: 500 });
  await tab.page.waitForFunction(() => document.querySelector("canvas").width === 700 && document.querySelector("canvas").height === 500);
});

test("a level from a link outlasts a reload, and ends as on the desktop", async () => {
  const swaps = hintedGame(PUDDLE);
  const tab = await open("?level=puddle&seed=7");
  await tab.press("t t t h");
  await tab.shoot("hint");
  await tab.send(...swaps.slice(0, 2));
  const middle = `Moves left ${desktop(PUDDLE, swaps.slice(0, 2)).moves_left}`;
  await tab.waitForTitle(middle);
  await tab.reload();
  await tab.waitForTitle(middle);
  assert.match((await tab.stored("settings.toml"))[0], /theme = "shapes"/);
  await tab.send(...swaps.slice(2));
  await tab.waitForTitle("You won!");
  await tab.shoot("won");
  assert.deepEqual((await tab.stored("replays/")).map(replayed), [desktop(PUDDLE, swaps)]);
  assert.deepEqual(await tab.stored("saves/"), []);
  await tab.reload();
  await tab.waitForTitle("You won!");
  assert.equal((await tab.stored("scores.jsonl")).length, 1);
  await tab.send("next");
  await tab.page.waitForURL(address(""));
});

test("a hint is the desktop's, in the daily level and in a puzzle", async () => {
  for (const level of ["daily-2026-12-21", "puzzles/last-word"]) {
    const tab = await open(`?level=${level}`);
    const hint = desktop(`candy --level ${level}`, ["hint"]).hint;
    const [from, to] = hint.split(" ");
    const side = from[0] === to[0] ? (+from.slice(1) < +to.slice(1) ? "Down" : "Up") : from < to ? "Right" : "Left";
    await tab.press(`h Shift+Arrow${side}`);
    await tab.waitForTitle(`Moves left ${desktop(`candy --level ${level}`, [hint]).moves_left}`);
    assert.ok((await tab.stored("saves/")).some((save) => JSON.parse(save).commands[0] === hint));
    await tab.page.close();
  }
});

test("Prize hunt and Doors are played from the menu to their ends", async () => {
  const tab = await open("");
  await tab.press("Escape 5 Enter Space ArrowRight Space ArrowDown Space ArrowDown ArrowRight Space ArrowDown Space");
  await tab.waitForTitle("You found 3 prizes. Rating: good");
  await tab.shoot("prizes");
  await tab.send("menu");
  await tab.page.keyboard.type("630\n5\n");
  await tab.waitForTitle("of 5");
  await tab.press("End");
  await tab.waitForTitle("Round 5 of 5 | Open 7 and 12");
  await tab.shoot("doors");
  const told = tab.told("close the tab");
  await tab.send("quit");
  await told;
  await tab.press("2");
  await tab.waitForTitle("Campaign");
  await tab.shoot("map");
});

test("the home screen's first card is taken by Enter or by a click, and then continues that game", async () => {
  const tab = await open("");
  await tab.press("Escape");
  await tab.shoot("home");
  await tab.press("Enter");
  await tab.waitForTitle("Lesson: Three in a line");
  await tab.send("menu", "prize hunt", "1", "0 0");
  await tab.waitForStored("saves/", "0 0");
  await tab.press("Escape");
  await tab.page.waitForFunction(() => document.title === "Glyphcade");
  // A click goes by what was last drawn.
  await tab.page.waitForTimeout(1500);
  await tab.page.mouse.click(220, 300);
  await tab.waitForTitle("Prizes 1");
});

test("the editor rates, saves and shares a level, whose text stays text", async () => {
  const name = "<img src=x onerror=alert(1)> 100% & #1";
  const tab = await open("");
  await tab.press("Escape");
  await tab.send("editor", `set name ${name}`, "jelly c3 g7 1");
  await tab.page.waitForFunction(() => Object.values(localStorage).some((text) => text.includes("jelly =")));
  await tab.waitForTitle("Win rate");
  await tab.reload();
  await tab.waitForTitle(name);
  await tab.sendAtOnce("save sweets/1", "link");
  await tab.page.waitForURL(/#z=/);
  await tab.shoot("editor");
  await tab.page.waitForTimeout(500);
  const link = new URL(tab.page.url()).hash;
  await tab.page.getByText("Copied to the clipboard.").waitFor();
  assert.equal(await tab.page.evaluate(() => navigator.clipboard.readText()), address(link));
  await tab.press("Escape");
  await tab.send("set moves 9");
  await tab.page.waitForURL(address(""));
  await tab.send("menu", "my levels", "1", "1");
  await tab.waitForTitle("Jelly left 25");
  await tab.page.evaluate(() => localStorage.clear());
  await tab.page.close();

  const friend = await open(link);
  await friend.waitForTitle(`Candy: ${name}`);
  await friend.waitForTitle("Jelly left 25");
  assert.equal(await friend.page.locator("img").count(), 0);
});

test("a level is made over many frames", async () => {
  const tab = await open("");
  await tab.press("Escape");
  await tab.send("surprise me", "easy");
  await tab.waitForTitle("Surprise me");
  await tab.waitForTitle("Moves left");
  await tab.shoot("surprise");
});

test("a bad link gets a message, and the menu", async () => {
  for (const [link, cause] of [["?level=nowhere", "No built-in level"], [`#text=${"a".repeat(70_000)}`, "64 KiB"]]) {
    const tab = await newTab();
    await Promise.all([tab.told(cause), open(link, tab)]);
    assert.equal(await tab.page.title(), "Glyphcade");
    await tab.shoot("bad-link");
    await tab.page.close();
  }
});

test("two tabs on one game both keep their moves, through a reload too, and their scores", async () => {
  const [swaps, first] = [hintedGame(PUDDLE), await open("?level=puddle&seed=7")];
  await first.send(swaps[0]);
  await first.page.waitForFunction(() => Object.keys(localStorage).some((key) => key.includes("saves/")));
  const second = await open("");
  await second.press("Escape");
  await second.send("continue", "1");
  const other = desktop(PUDDLE, [swaps[0]]).legal.find((swap) => swap !== swaps[1]);
  for (const [tab, swap] of [[second, other], [first, swaps[1]]]) {
    await tab.send(swap);
    await tab.waitForTitle(`Moves left ${desktop(PUDDLE, swaps.slice(0, 2)).moves_left}`);
  }
  const lastMoves = (await first.stored("saves/")).map((save) => JSON.parse(save).commands[1]);
  assert.deepEqual(lastMoves.sort(), [other, swaps[1]].sort());
  for (const [tab, swap] of [[second, other], [first, swaps[1]]]) {
    await tab.reload();
    await tab.send("undo");
    await tab.waitForTitle(`Moves left ${desktop(PUDDLE, [swaps[0]]).moves_left}`);
    const undone = (await tab.stored("saves/")).flatMap((save) => JSON.parse(save).undone);
    assert.ok(undone.includes(swap), "a reload keeps the tab on its own branch");
  }
  for (const tab of [first, second]) await tab.send("menu", "prize hunt", "1", "0 0", "0 1", "0 2", "0 3", "0 4");
  for (const tab of [first, second]) await tab.waitForTitle("You found");
  assert.equal((await first.stored("scores.jsonl")).length, 2);
});

test("full storage is told, and nothing is lost once there is room", async () => {
  const [swaps, tab] = [hintedGame(PUDDLE), await open("?level=puddle&seed=7")];
  await tab.fillStorage();
  await Promise.all([tab.told("Cannot save: the browser's storage is full"), tab.send(swaps[0])]);
  await tab.shoot("full");
  await tab.page.evaluate(() => localStorage.clear());
  await Promise.all([tab.told("Nothing was lost"), tab.send("goals")]);
  assert.deepEqual(JSON.parse((await tab.stored("saves/"))[0]).commands, [swaps[0]]);
});

test("with the storage full, deleting all replays makes room", async () => {
  const tab = await open("?game=prizes");
  await tab.send(...HUNT);
  await tab.waitForStored("replays/", "0 4");
  await tab.fillStorage();
  await Promise.all([tab.told("To make room, delete games under Replays"), tab.send("retry", ...HUNT)]);
  await Promise.all([tab.told("Able to save again"), tab.send("menu", "replays", "delete all yes")]);
  assert.deepEqual(await tab.stored("replays/"), []);
  assert.equal((await tab.stored("scores.jsonl")).length, 2);
});

test("leaving asks a question while the game is not saved, and only then", async () => {
  const [swaps, tab] = [hintedGame(PUDDLE), await open("?level=puddle&seed=7")];
  const asked = [];
  tab.page.on("dialog", (dialog) => {
    asked.push(dialog.type());
    return dialog.dismiss();
  });
  await tab.fillStorage();
  await tab.send(swaps[0]);
  await tab.page.waitForSelector("#game[data-unsaved]");
  await Promise.all([tab.page.waitForEvent("dialog"), tab.page.evaluate(() => void setTimeout(() => location.reload()))]);
  await tab.page.evaluate(() => {
    localStorage.removeItem("filler");
    document.querySelector("canvas").focus();
  });
  await tab.send("goals");
  await tab.page.waitForSelector("#game:not([data-unsaved])");
  await tab.reload();
  await tab.waitForTitle(`Moves left ${desktop(PUDDLE, [swaps[0]]).moves_left}`);
  assert.deepEqual(asked, ["beforeunload"]);
});

test("a hunt whose score was stored, but not its replay, is not scored again", async () => {
  const tab = await open("?game=prizes");
  // A reload takes this away again.
  await tab.page.evaluate(() => {
    const setItem = Storage.prototype.setItem;
    Storage.prototype.setItem = function (key, text) {
      if (key.includes("replays/")) throw new DOMException("full", "QuotaExceededError");
      setItem.call(this, key, text);
    };
  });
  await Promise.all([tab.told("Cannot save"), tab.send(...HUNT)]);
  await tab.page.waitForSelector("#game[data-unsaved]");
  tab.page.on("dialog", (dialog) => dialog.accept());
  await tab.reload();
  await tab.waitForTitle("You found 1 prize");
  const counts = await Promise.all(["scores.jsonl", "replays/", "saves/"].map(async (start) => (await tab.stored(start)).length));
  assert.deepEqual(counts, [1, 1, 0]);
});

test("a level that is saved as a file would be is listed under My levels", async () => {
  const tab = await open("");
  await tab.press("Escape");
  await tab.send("editor", "set name Alpha", "save mine.toml", "new", "set name Beta", "save /sweets/3");
  await tab.waitForStored("levels/mine.toml", "Alpha");
  await tab.waitForStored("levels/sweets/3.toml", "Beta");
  await tab.send("menu", "my levels", "alpha");
  await tab.waitForTitle("Candy: Alpha");
  await tab.send("menu", "my levels", "sweets", "beta");
  await tab.waitForTitle("Candy: Beta");
});

test("a reload of the editor keeps its level, its unsaved edit and its pack", async () => {
  const tab = await open("");
  await tab.press("Escape");
  await tab.send("editor", "set name Alpha", "save sweets/1", "set name Beta");
  await tab.waitForStored("drafts/", "Beta");
  await tab.waitForTitle("Beta");
  await tab.reload();
  await tab.waitForTitle("Beta");
  await tab.send("save");
  await tab.waitForStored("levels/sweets/1.toml", "Beta");
  // With nothing unsaved, there is no draft to find the level by.
  await tab.reload();
  await tab.waitForTitle("Beta");
  await tab.send("new", "set name Gamma", "save");
  await tab.waitForStored("levels/sweets/", "Gamma");
  assert.match((await tab.stored("levels/sweets/1.toml"))[0], /Beta/);
});

test("two tabs keep a draft each", async () => {
  const tabs = { Alpha: await open(""), Beta: await open("") };
  for (const tab of Object.values(tabs)) {
    await tab.press("Escape");
    await tab.send("menu", "editor");
    await tab.waitForTitle("Editor");
  }
  for (const [name, tab] of Object.entries(tabs)) {
    await tab.send(`set name ${name}`);
    await tab.waitForStored("drafts/", name);
    await tab.waitForTitle(name);
  }
  for (const [name, tab] of Object.entries(tabs)) {
    await tab.reload();
    await tab.waitForTitle(name);
  }
  await tabs.Alpha.send("save first");
  await tabs.Alpha.waitForStored("levels/first.toml", "Alpha");
  assert.ok((await tabs.Alpha.stored("drafts/")).some((draft) => draft.includes("Beta")));
});

test("refused storage is told, and play goes on", async () => {
  await context.addInitScript(() => {
    Object.defineProperty(window, "localStorage", { get() { throw new DOMException("no", "SecurityError"); } });
  });
  const [swaps, tab] = [hintedGame(PUDDLE), await open("?level=puddle&seed=7")];
  await Promise.all([tab.told("refuses this page its storage"), tab.send(...swaps)]);
  await tab.waitForTitle("You won!");
});

test("the browser keeps its shortcuts", async () => {
  const tab = await open("?level=puddle&seed=7");
  await tab.page.evaluate(() => {
    window.keys = [];
    addEventListener("keydown", (event) => window.keys.push(event), { capture: true });
  });
  await tab.press("Control+f Control+Equal F5 F11 F12 Alt+d Space ArrowDown Tab / Control+z");
  const taken = () => window.keys.filter((event) => event.defaultPrevented && event.key !== "Control" && event.key !== "Alt").map((event) => event.key);
  assert.deepEqual(await tab.page.evaluate(taken), [" ", "ArrowDown", "Tab", "/", "z"]);
});

test("each move is put in words, and a prompt takes a paste", async () => {
  const [swaps, tab] = [hintedGame(PUDDLE), await open("?level=puddle&seed=7")];
  await tab.send(swaps[0]);
  await tab.waitForNews(`${swaps[0]} made`);
  await tab.send("menu", "editor");
  await tab.waitForTitle("Editor");
  await tab.page.evaluate(() => navigator.clipboard.writeText("set name Zoë"));
  await tab.press(":");
  // A paste goes around the queue of keys, so the prompt must be open first.
  await tab.page.waitForTimeout(2000);
  await tab.press("Control+v");
  await tab.page.waitForTimeout(1000);
  await tab.press("Enter");
  await tab.waitForTitle("Zoë");
});

test("a player with much to lose is reminded to back it up, until they have", async () => {
  const tab = await open("");
  await tab.page.evaluate(() => {
    for (const name of ["a", "b", "c"]) localStorage[`glyphcade:/data/levels/${name}.toml`] = "moves = 9";
  });
  await Promise.all([tab.told("choose Back up"), tab.reload()]);
  await tab.press("Escape");
  await tab.send("settings", "back up");
  await Promise.all([tab.page.waitForEvent("download"), tab.page.click("#download")]);
  const told = [];
  tab.page.on("console", (message) => told.push(message.text()));
  await tab.reload();
  await tab.send("menu", "campaign");
  await tab.waitForTitle("Campaign");
  assert.ok(!told.some((text) => text.includes("choose Back up")));
});

test("a reload keeps a game before its first move, and a list; Back goes back one screen", async () => {
  const tab = await open("");
  await tab.press("Escape");
  await tab.send("campaign");
  await tab.waitForTitle("Campaign");
  await tab.reload();
  await tab.waitForTitle("Campaign");
  await tab.send("3");
  await tab.waitForTitle("Seed");
  const title = await tab.page.title();
  await tab.reload();
  await tab.waitForTitle(title);
  await tab.page.evaluate(() => history.back());
  await tab.waitForTitle("Campaign");
  await tab.page.evaluate(() => history.back());
  await tab.page.waitForFunction(() => document.title === "Glyphcade");
  await tab.page.waitForTimeout(500);
  await tab.page.evaluate(() => history.back());
  await tab.page.waitForURL("about:blank");
});

test("lost graphics come back by themselves, with the game", async () => {
  const [swaps, tab] = [hintedGame(PUDDLE), await open("?level=puddle&seed=7")];
  await tab.send(swaps[0]);
  await tab.waitForStored("saves/", swaps[0]);
  const lose = () => document.querySelector("canvas").getContext("webgl2").getExtension("WEBGL_lose_context").loseContext();
  await Promise.all([tab.page.waitForEvent("load"), tab.page.evaluate(lose)]);
  await tab.loaded();
  await tab.send(swaps[1]);
  await tab.waitForTitle(`Moves left ${desktop(PUDDLE, swaps.slice(0, 2)).moves_left}`);
});

test("a render error is told", async () => {
  // No shader links, as with a faulty driver.
  await context.addInitScript(() => {
    const real = WebGL2RenderingContext.prototype.getProgramParameter;
    WebGL2RenderingContext.prototype.getProgramParameter = function (program, name) {
      return name === this.LINK_STATUS ? false : real.call(this, program, name);
    };
  });
  const page = await context.newPage();
  await page.goto(server.home);
  await page.getByText("The graphics have reported an error").waitFor({ timeout: 30_000 });
});

test("what an earlier page stored opens, as does its link", async () => {
  const fixture = (name) => readFileSync(new URL(`../../tests/fixtures/v1-page/${name}`, import.meta.url), "utf8");
  const tab = await open(fixture("link.txt").trim());
  await tab.waitForTitle("Candy: Harbour");
  await tab.page.evaluate((stored) => Object.assign(localStorage, stored), JSON.parse(fixture("browser-storage.json")));
  const later = await open("");
  await later.send("my levels", "sweets", "harbour");
  await later.waitForTitle("Candy: Harbour");
  await later.send("menu", "replays", "1", "last");
  await later.waitForTitle("Score 3,150");
  await later.send("menu", "continue", "1", "undo");
  await later.waitForNews("Took back");
});

test("progress goes from the desktop to the page and back, by a backup", async () => {
  const [from, to] = ["from", "to"].map((name) => path.join(folder, name));
  const [out, back] = ["out.json", "back.json"].map((name) => path.join(folder, name));
  const swaps = hintedGame(PUDDLE);
  desktop(`${PUDDLE} --data-dir ${from}`, swaps.slice(0, 2));
  desktop(`backup ${out} --data-dir ${from}`);

  const tab = await open("");
  await tab.press("Escape");
  await tab.send("settings", "restore");
  await tab.page.locator("#chosen-file:visible").setInputFiles(out);
  await tab.waitForStored("saves/", swaps[1]);
  await tab.shoot("restored");
  await tab.send("menu", "continue", "1", ...swaps.slice(2));
  await tab.waitForTitle("You won!");
  await tab.send("menu", "settings", "back up");
  const [download] = await Promise.all([tab.page.waitForEvent("download"), tab.page.click("#download")]);
  await download.saveAs(back);

  desktop(`restore ${back} --data-dir ${to}`);
  assert.equal(desktop(`scores --data-dir ${to}`).score, desktop(PUDDLE, swaps).score);
});

test("the page says what is missing, and shows progress", async () => {
  const { page } = await newTab();
  await page.route("**/*.packed", (route) => route.fulfill({ status: 404 }), { times: 1 });
  await page.goto(address(""));
  await page.getByText("gave status 404").waitFor();
  await page.goto(address("?again"));
  await page.waitForFunction(() => document.querySelector("progress")?.value > 0);
  await page.addInitScript(() => (HTMLCanvasElement.prototype.getContext = () => null));
  await page.goto(address(""));
  await page.getByText("needs WebGL2").waitFor();
});

test("a tour's first stop, a charm and a move of the second go as on the desktop, and outlast a reload", async () => {
  const tour = "tour --seed 3";
  const lines = [...hintedGame(tour), "take 1"];
  lines.push(desktop(tour, [...lines, "hint"]).hint);
  const { score } = desktop(tour, lines);
  const tab = await open("?game=tour&seed=3");
  await tab.send(...lines);
  await tab.waitForTitle(`stop 2 of 8 | Score ${score.toLocaleString("en")} of`);
  await tab.page.reload();
  await tab.waitForTitle(`stop 2 of 8 | Score ${score.toLocaleString("en")} of`);
  await tab.shoot("tour");
});
