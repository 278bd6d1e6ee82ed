// Starts the worker that runs Python, shows its progress, and passes requests to it.

import { button, make } from "./dom.js";

const STALL_SECONDS = 45;

const megabytes = (bytes) => (bytes / 1e6).toFixed(1);

/**
 * Show a progress bar in `host`, and say so if there has been no progress for a while.
 * Loading goes on during a stall, so the notice goes away again if the connection comes back.
 */
function progressDisplay(host) {
  const stage = make("p", {}, "Downloading Python and the engine…");
  const bar = make("progress", { ariaLabel: "Loading" });
  const amount = make("small", { ariaHidden: "true" });
  const notice = make("div");
  host.replaceChildren(stage, bar, amount, notice);
  let timer;

  function expectProgress(otherwise) {
    notice.replaceChildren();
    clearTimeout(timer);
    timer = setTimeout(() => notice.replaceChildren(
      make("p", { className: "pg-problem", role: "alert" }, `${otherwise} You can wait, or try again.`),
      button("Try again", () => location.reload())), STALL_SECONDS * 1000);
  }

  const stalled = `The download has stalled: nothing has arrived for ${STALL_SECONDS} seconds.`;
  expectProgress(stalled);
  return ({ loaded, total }) => {
    amount.textContent = `${megabytes(loaded)} of ${megabytes(total)} MB`;
    bar.value = loaded / total;
    if (loaded < total) return expectProgress(stalled);
    stage.textContent = "Starting Python…";
    bar.removeAttribute("value");
    expectProgress("Python is taking unusually long to start.");
  };
}

/** Resolve to the function `ask(command, arguments)`, or reject with why the engine cannot start. */
export function startEngine(progressHost) {
  return new Promise((resolve, reject) => {
    const showProgress = progressDisplay(progressHost);
    const worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
    const pending = new Map();
    let lastId = 0;

    function fail(why) {
      worker.terminate();
      reject(new Error(why));
    }

    function ask(command, args = {}) {
      return new Promise((resolve, reject) => {
        pending.set(++lastId, { resolve, reject });
        worker.postMessage({ id: lastId, request: { command, ...args } });
      });
    }

    worker.onerror = (event) => fail(event.message ?? "worker.js could not be loaded.");
    worker.onmessage = ({ data }) => {
      if (data.progress) return showProgress(data.progress);
      if (data.failed) return fail(data.failed);
      if (data.ready) return resolve(ask);
      const caller = pending.get(data.id);
      pending.delete(data.id);
      if (data.error) caller.reject(Object.assign(new Error(data.error), { field: data.field }));
      else caller.resolve(data.value);
    };
  });
}
