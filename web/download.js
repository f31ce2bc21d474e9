// Getting the program, and keeping it for visits with no network.

import { element } from "./elements.js";

const PROGRAM = new URL("glyphcade.wasm.packed", import.meta.url).href;
const SITE = new URL("..", import.meta.url).href;
/** worker.js has the same name for it. */
const CACHE = `glyphcade ${new URL(".", import.meta.url)}`;
const GZIP_START = 0x1f;

/** @returns {Promise<Response>} the unpacked program, which is compiled as it arrives */
export async function download() {
  const response = await fetch(PROGRAM);
  if (!response.ok || !response.body) {
    throw new Error(`the program gave status ${response.status}`);
  }
  const [toRun, toKeep] = response.body.tee();
  keep(toKeep);
  const progress = element("progress", HTMLProgressElement);
  const size = Number(response.headers.get("Content-Length"));
  const reader = toRun.getReader();
  let chunk = await reader.read();
  // A host that labels the file as gzip has the browser unpack it, so only its bytes can tell.
  const isPacked = chunk.value?.[0] === GZIP_START;
  let arrived = 0;
  const counted = new ReadableStream({
    async pull(stream) {
      if (chunk.done) return stream.close();
      stream.enqueue(chunk.value);
      arrived += chunk.value.length;
      if (size > 0 && isPacked) progress.value = arrived / size;
      chunk = await reader.read();
    },
  });
  const unpacked = isPacked ? counted.pipeThrough(new DecompressionStream("gzip")) : counted;
  return new Response(unpacked, { headers: { "Content-Type": "application/wasm" } });
}

/** Puts the program where the worker will find it, so that it is downloaded once. @param {ReadableStream} program */
async function keep(program) {
  try {
    if (navigator.serviceWorker.controller) {
      program.cancel();
    } else {
      await (await caches.open(CACHE)).put(PROGRAM, new Response(program));
    }
    await navigator.serviceWorker.register(new URL("worker.js", SITE));
  } catch {
    // With no HTTPS, or in a private window, the page needs the network.
  }
}
