// Serves the newest whole build from the browser's cache, so that the page works with no network.
// web/build fills in the folder and the files.

const FOLDER = "BUILD/";
/** The page itself comes last, so a cache that has it has the whole build. */
const FILES = ["manifest.json", "icon.png", ..."BUILT_FILES".split(" ").map((name) => FOLDER + name), "./"];

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
/** Several copies of the page may share a site, so each name has the page's address in it. */
const CACHE_START = `glyphcade ${worker.registration.scope}build-`;
const CACHE = `glyphcade ${worker.registration.scope}${FOLDER}`;

/** Fails unless every file of this build arrives, and the browser then tries again at a later visit. */
async function install() {
  const cache = await caches.open(CACHE);
  for (const file of FILES) {
    if (await cache.match(file)) continue;
    const response = await fetch(file, { cache: "no-cache" });
    const isOfOtherBuild = file === "./" && !(await response.clone().text()).includes(FOLDER);
    if (!response.ok || isOfOtherBuild) throw new Error(`${file} is missing, or of another build`);
    // A browser refuses a response that was redirected as the answer to a navigation.
    await cache.put(file, new Response(response.body, { headers: { "Content-Type": response.headers.get("Content-Type") ?? "" } }));
  }
}

/** A browser lets a new worker take over only when every tab of the page has been closed. */
async function forgetOtherBuilds() {
  for (const name of await caches.keys()) {
    if (name.startsWith(CACHE_START) && name !== CACHE) await caches.delete(name);
  }
}

/** @param {Request} request @returns {Promise<Response>} */
async function answer(request) {
  const address = new URL(request.url);
  // A link is the page with something after its address.
  const page = (address.origin + address.pathname).replace(/index\.html$/, "");
  const names = (await caches.keys()).filter((name) => name.startsWith(CACHE_START));
  // The newest comes first, so that a reload takes an update before its worker has taken over.
  for (const cacheName of names.reverse()) {
    const kept = await caches.match(request.mode === "navigate" ? page : request, { cacheName });
    if (kept) return kept;
  }
  return fetch(request);
}

worker.addEventListener("install", (event) => event.waitUntil(install()));
worker.addEventListener("activate", (event) => event.waitUntil(forgetOtherBuilds()));
worker.addEventListener("fetch", (event) => event.respondWith(answer(event.request)));
