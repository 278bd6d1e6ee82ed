// Runs Python away from the page, so that the page stays alive while it loads and thinks.

const runtime = new URL("runtime/", import.meta.url);

async function get(name, options) {
  const response = await fetch(new URL(name, runtime), options).catch(() => null);
  if (!response) throw new Error(`${name} could not be fetched. Are you offline?`);
  if (!response.ok) throw new Error(`${name} is missing from the site (HTTP ${response.status}).`);
  return response;
}

async function download(name, size, onBytes) {
  const reader = (await get(name)).body.getReader();
  const chunks = [];
  for (let part = await reader.read(); !part.done; part = await reader.read()) {
    chunks.push(part.value);
    onBytes(part.value.length);
  }
  const blob = new Blob(chunks, { type: name.endsWith(".wasm") ? "application/wasm" : "" });
  if (blob.size !== size) throw new Error(`${name} is damaged: ${blob.size} bytes, not ${size}.`);
  return [new URL(name, runtime).href, blob];
}

// Pyodide reports no progress, and waits for ever if a file is missing. So we fetch its files
// first, and hand them over when it asks.
async function downloadAll(sizes) {
  const total = Object.values(sizes).reduce((sum, size) => sum + size);
  let loaded = 0;
  const onBytes = (count) => postMessage({ progress: { loaded: (loaded += count), total } });
  const each = Object.entries(sizes).map(([name, size]) => download(name, size, onBytes));
  return new Map(await Promise.all(each));
}

async function start() {
  const manifest = await (await get("manifest.json", { cache: "no-cache" })).json();
  if (manifest.missing) {
    throw new Error(
      `This copy of the site was built without Pyodide, because ${manifest.missing}. ` +
        "With Node.js and npm installed and online, 'make site' adds it.");
  }
  const files = await downloadAll(manifest.sizes);
  const networkFetch = self.fetch.bind(self);
  self.fetch = async (url, options) =>
    files.has(String(url)) ? new Response(files.get(String(url))) : networkFetch(url, options);

  const indexURL = new URL(manifest.pyodide, runtime).href;
  const { loadPyodide } = await import(`${indexURL}pyodide.mjs`);
  const pyodide = await loadPyodide({ indexURL });
  const engine = await files.get(new URL(manifest.engine, runtime).href).arrayBuffer();
  files.clear();
  pyodide.unpackArchive(engine, "zip");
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
        postMessage({ id, error: `The engine stopped with a fault of its own: ${cause}` });
      }
    };
    postMessage({ ready: true });
  },
  (error) => postMessage({ failed: error.message }),
);
