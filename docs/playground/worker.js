// Runs Python in a Web Worker, so that the page responds while Python loads and works.
//
// The worker downloads every file itself, and gives Pyodide the copies. That way it can report
// progress, and it does not depend on the media types that the web server sends.

const RUNTIME = new URL("runtime/", import.meta.url);
const MEDIA_TYPES = { mjs: "text/javascript", wasm: "application/wasm" };

async function get(path, options) {
  const response = await fetch(new URL(path, RUNTIME), options).catch(() => null);
  if (!response) throw new Error(`${path} could not be fetched. Are you offline?`);
  if (!response.ok) throw new Error(`${path} is missing from the site (HTTP ${response.status}).`);
  return response;
}

/** Download and decompress one of the manifest's files. `onBytes` is called with each chunk's length. */
async function download(name, { path, size }, onBytes) {
  const reader = (await get(path)).body.getReader();
  const chunks = [];
  try {
    for (let part = await reader.read(); !part.done; part = await reader.read()) {
      chunks.push(part.value);
      onBytes(part.value.length);
    }
  } catch {
    throw new Error(`The connection was lost while ${path} was downloading.`);
  }
  const packed = new Blob(chunks);
  const unpacked = new Response(packed.stream().pipeThrough(new DecompressionStream("gzip")));
  const bytes = await unpacked.arrayBuffer().catch(() => null);
  if (!bytes) throw new Error(`${path} is damaged (${packed.size} bytes arrived, of ${size}).`);
  return new Blob([bytes], { type: MEDIA_TYPES[name.split(".").at(-1)] ?? "" });
}

async function downloadAll(files) {
  const total = Object.values(files).reduce((sum, { size }) => sum + size, 0);
  let loaded = 0;
  const onBytes = (count) => postMessage({ progress: { loaded: (loaded += count), total } });
  const downloads = Object.entries(files).map(async ([name, file]) => [name, await download(name, file, onBytes)]);
  return new Map(await Promise.all(downloads));
}

/** Start Python, and return its function that answers a request. */
async function start() {
  if (!self.WebAssembly) throw new Error("WebAssembly is switched off in this browser.");
  const manifest = await (await get("manifest.json", { cache: "no-cache" })).json();
  if (manifest.missing) {
    throw new Error(
      `This copy of the site was built without Pyodide, because ${manifest.missing}. ` +
        "With Node.js and npm installed and online, 'make site' adds it.");
  }
  const files = await downloadAll(manifest.files);
  self.fetch = async (url) => new Response(files.get(String(url).split("/").at(-1)));
  const importFile = (name) => import(URL.createObjectURL(files.get(name)));

  const { loadPyodide } = await importFile("pyodide.mjs");
  const { default: createPyodideModule } = await importFile("pyodide.asm.mjs");
  const pyodide = await loadPyodide({ indexURL: RUNTIME.href, createPyodideModule });
  pyodide.unpackArchive(await files.get("engine.zip").arrayBuffer(), "zip");
  files.clear();
  return pyodide.runPython("from rainforest_site.playground.session import Session; Session().handle");
}

start().then(
  (handle) => {
    onmessage = ({ data: { id, request } }) => {
      try {
        postMessage({ id, ...JSON.parse(handle(JSON.stringify(request))) });
      } catch (error) {
        console.error(error);
        const cause = error.message.trim().split("\n").at(-1);
        postMessage({ id, error: `The playground has hit a bug of its own: ${cause}` });
      }
    };
    postMessage({ ready: true });
  },
  (error) => postMessage({ failed: error.message }),
);
