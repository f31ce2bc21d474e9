// The page on hosts that go away, change, or label its files in their own way.

import assert from "node:assert/strict";
import { after, afterEach, before, beforeEach, test } from "node:test";
import { BUILD, launch, openTab, serve } from "./support.js";

let browser, context, server;

before(async () => (browser = await launch()));
after(() => browser.close());
beforeEach(async () => {
  context = await browser.newContext({ viewport: { width: 640, height: 480 } });
  context.setDefaultTimeout(60_000);
});
afterEach(async () => {
  await context.close();
  server.stop();
});

/** A first visit, once the page has been kept. */
async function visit() {
  const tab = await openTab(context, server.home);
  await tab.page.evaluate(() => navigator.serviceWorker.ready.then(() => {}));
  return tab;
}

const buildOf = (tab) => tab.page.evaluate(() => document.querySelector("script").getAttribute("src").split("/")[0]);

test("after one visit, the next downloads nothing, and links open with the server stopped", async () => {
  server = await serve();
  const tab = await visit();
  assert.equal(server.asked.filter((name) => name.endsWith(".packed")).length, 1);
  const devTools = await context.newCDPSession(tab.page);
  assert.deepEqual((await devTools.send("Page.getAppManifest")).errors, []);
  server.asked.length = 0;
  await tab.reload();
  // The browser looks for an update there.
  assert.deepEqual(server.asked.filter((name) => name !== "worker.js"), []);
  server.stop();
  const offline = await openTab(context, `${server.home}?level=puddle&seed=7`);
  await offline.waitForTitle("Candy: Puddle");
  await offline.reload();
  await offline.waitForTitle("Candy: Puddle");
});

test("an update leaves an open tab alone, and is taken at the next start only if it is whole", async () => {
  const host = { build: BUILD, lacksProgram: false };
  server = await serve((name, body) => {
    if (host.lacksProgram && name.endsWith(".packed")) return null;
    return ["index.html", "worker.js"].includes(name) ? body.toString().replaceAll(BUILD, host.build) : body;
  });
  const tab = await visit();
  await tab.reload();
  /** Returns how the new worker has ended up. */
  const lookForUpdate = () =>
    tab.page.evaluate(async () => {
      const registration = await (await navigator.serviceWorker.ready).update();
      const worker = registration.installing ?? registration.waiting;
      while (worker?.state === "installing") await new Promise((changed) => (worker.onstatechange = changed));
      return worker?.state ?? "redundant";
    });

  Object.assign(host, { build: "build-next", lacksProgram: true });
  assert.equal(await lookForUpdate(), "redundant");
  await tab.reload();
  assert.equal(await buildOf(tab), BUILD);

  host.lacksProgram = false;
  assert.equal(await lookForUpdate(), "installed");
  await tab.press("Enter");
  await tab.send("menu", "campaign");
  await tab.waitForTitle("Campaign");
  assert.equal(await buildOf(tab), BUILD);

  server.stop();
  await tab.reload();
  assert.equal(await buildOf(tab), "build-next");
  await tab.waitForTitle("Campaign");
});

test("a host may label the program as gzip", async () => {
  server = await serve((name, body, headers) => {
    if (name.endsWith(".packed")) headers["Content-Encoding"] = "gzip";
    return body;
  });
  const tab = await visit();
  server.stop();
  await tab.reload();
  assert.ok(await tab.page.locator("#fault").isHidden());
});
