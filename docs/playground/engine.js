// The page's end of the line to the Python session in the worker.

const PATIENCE_SECONDS = 90;

/** Resolves to `ask(command, arguments)`, or rejects with why the engine cannot start. */
export function startEngine(onProgress) {
  return new Promise((resolve, reject) => {
    const worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
    const waiting = new Map();
    let asked = 0;
    let watchdog;

    function fail(why) {
      clearTimeout(watchdog);
      worker.terminate();
      reject(new Error(why));
    }

    function keepWatch() {
      clearTimeout(watchdog);
      const why = `Nothing has happened for ${PATIENCE_SECONDS} seconds.`;
      watchdog = setTimeout(fail, PATIENCE_SECONDS * 1000, why);
    }

    function ask(command, args = {}) {
      return new Promise((resolve, reject) => {
        waiting.set(++asked, { resolve, reject });
        worker.postMessage({ id: asked, request: { command, ...args } });
      });
    }

    worker.onerror = (event) => fail(event.message ?? "worker.js could not be loaded.");
    worker.onmessage = ({ data }) => {
      if (data.progress) {
        keepWatch();
        onProgress(data.progress);
      } else if (data.failed) {
        fail(data.failed);
      } else if (data.ready) {
        clearTimeout(watchdog);
        resolve(ask);
      } else {
        const caller = waiting.get(data.id);
        waiting.delete(data.id);
        if (data.error) caller.reject(Object.assign(new Error(data.error), { box: data.box }));
        else caller.resolve(data.value);
      }
    };
    keepWatch();
  });
}
