// A server for the built folder, Chromium, and the desktop program to compare with.

import { execFileSync } from "node:child_process";
import { existsSync, readdirSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import path from "node:path";
import { chromium } from "playwright-core";

const TYPES = { ".html": "text/html", ".js": "text/javascript", ".json": "application/json", ".png": "image/png" };
const FLAGS = [
  "--use-angle=swiftshader", "--enable-unsafe-swiftshader", "--disable-quic", "--no-first-run",
  "--disable-background-networking", "--disable-component-update", "--disable-sync",
];

/** @param {string} name @returns {string} */
function setting(name) {
  if (!process.env[name]) throw new Error(`set ${name}, as .ci/web does`);
  return process.env[name];
}

export const SITE = setting("SITE");
/** The folder of the build that is there. */
export const BUILD = readdirSync(SITE).find((name) => name.startsWith("build-"));

/**
 * Serves the folder below a path, as many hosts do. Its `asked` lists the files that were asked for.
 * @param {(name: string, body: Buffer, headers: Record<string, string>) => Buffer | string | null} [change] lets a test be another host
 */
export async function serve(change = (name, body) => body) {
  const server = createServer(async (request, response) => {
    const name = new URL(request.url, "http://localhost").pathname.replace("/games/", "") || "index.html";
    server.asked.push(name);
    const headers = { "Content-Type": TYPES[path.extname(name)] ?? "application/octet-stream" };
    // A test may rename the build's folder.
    const file = path.join(SITE, name.replace(/^build-\w+/, BUILD));
    const body = await readFile(file).then((body) => change(name, body, headers), () => null);
    response.writeHead(body ? 200 : 404, { ...headers, "Content-Length": body ? Buffer.byteLength(body) : 0 }).end(body);
  });
  await new Promise((ready) => server.listen(0, "127.0.0.1", ready));
  const home = `http://127.0.0.1:${server.address().port}/games/`;
  const stop = () => {
    server.close();
    server.closeAllConnections();
  };
  return Object.assign(server, { asked: [], home, stop });
}

/** Where the page is open, and has drawn its first frame. @param {import("playwright-core").BrowserContext} context @param {string} address */
export async function openTab(context, address) {
  const tab = new Tab(await context.newPage());
  await tab.page.goto(address);
  await tab.loaded();
  return tab;
}

/** @param {string[]} flags @returns {Promise<import("playwright-core").Browser>} */
export function launch(...flags) {
  const onPath = process.env.PATH.split(path.delimiter).map((folder) => path.join(folder, "chromium"));
  return chromium.launch({ executablePath: process.env.CHROMIUM ?? onPath.find(existsSync), args: [...FLAGS, ...flags] });
}

/** The last state that the desktop program gives. @param {string} flags @param {string[]} lines */
export function desktop(flags, lines = []) {
  const printed = execFileSync(setting("GLYPHCADE"), [...flags.split(" "), "--json"], { input: lines.join("\n") });
  return JSON.parse(printed.toString().trim().split("\n").at(-1));
}

/** The swaps of a game on the desktop, played by hints. @param {string} flags @returns {string[]} */
export function hintedGame(flags) {
  const swaps = [];
  for (let hint; (hint = desktop(flags, [...swaps, "hint"]).hint); ) swaps.push(hint);
  return swaps;
}

/** One tab with the game in it. */
export class Tab {
  /** @param {import("playwright-core").Page} page */
  constructor(page) {
    this.page = page;
  }

  async loaded() {
    await this.page.waitForSelector("#loading", { state: "detached" });
  }

  async reload() {
    await this.page.reload();
    await this.loaded();
  }

  /** @param {string} keys names with spaces between them */
  async press(keys) {
    for (const key of keys.split(" ")) await this.page.keyboard.press(key);
  }

  /** Types commands at the game's prompt. @param {string[]} lines */
  async send(...lines) {
    for (const line of lines) await this.page.keyboard.type(`:${line}\n`);
  }

  /** Types them all within one frame, as on a slow machine. @param {string[]} lines */
  sendAtOnce(...lines) {
    const keys = lines.flatMap((line) => [":", ...line, "Enter"]);
    return this.page.evaluate((keys) => {
      const canvas = document.getElementById("game");
      for (const key of keys) {
        const code = key === "Enter" ? key : "";
        for (const kind of ["keydown", "keyup"]) canvas.dispatchEvent(new KeyboardEvent(kind, { key, code, bubbles: true }));
      }
    }, keys);
  }

  /** @param {string} part */
  async waitForTitle(part) {
    await this.page.waitForFunction((part) => document.title.includes(part), part).catch(async () => {
      throw new Error(`the title is "${await this.page.title()}", without "${part}"`);
    });
  }

  /** Waits for these words in the region that screen readers follow. @param {string} part */
  async waitForNews(part) {
    await this.page.waitForFunction((part) => document.getElementById("news").textContent.includes(part), part).catch(async () => {
      throw new Error(`the news is "${await this.page.textContent("#news")}", without "${part}"`);
    });
  }

  /** The texts of the stored files under a path. @param {string} start @returns {Promise<string[]>} */
  stored(start) {
    const read = (start) => Object.keys(localStorage).sort().filter((key) => key.startsWith(start)).map((key) => localStorage[key]);
    return this.page.evaluate(read, `glyphcade:/data/${start}`);
  }

  /** Waits for a stored file under a path to have this text in it. @param {string} start @param {string} part */
  async waitForStored(start, part) {
    const isThere = ([start, part]) => Object.keys(localStorage).some((key) => key.startsWith(start) && localStorage[key].includes(part));
    await this.page.waitForFunction(isThere, [`glyphcade:/data/${start}`, part]);
  }

  /** Leaves no room in the storage, as another page of the site might. */
  fillStorage() {
    return this.page.evaluate(() => {
      // A key takes room too, so the last few bytes go into a value that grows.
      localStorage.setItem("filler", "");
      for (let size = 1 << 23; size > 0; size >>= 1) {
        try {
          localStorage.setItem("filler", localStorage.getItem("filler") + "x".repeat(size));
        } catch {
          // A smaller piece may still fit.
        }
      }
    });
  }

  /** Notices go to the browser's console too. @param {string} part @returns {Promise<unknown>} */
  told(part) {
    return this.page.waitForEvent("console", (message) => message.text().includes(part));
  }

  /** Keeps a screenshot, if SHOTS names a folder for them. @param {string} name */
  async shoot(name) {
    if (!process.env.SHOTS) return;
    await this.page.waitForTimeout(1500);
    await this.page.screenshot({ path: path.join(process.env.SHOTS, `${name}.png`) });
  }
}
