// What `page.js` uses of the script that wasm-bindgen writes.
export default function start(options: { module_or_path: Promise<Response> }): Promise<unknown>;
