// Starts the engine, and then puts up the three tabs.

import { button, make, problem } from "./dom.js";
import { startEngine } from "./engine.js";
import { logPanel } from "./log.js";
import { playPanel } from "./play.js";
import { guardPresses } from "./presses.js";
import { scorePanel } from "./score.js";
import { tabs } from "./tabs.js";

const loading = document.getElementById("pg-loading");
const stage = make("p", {}, "Fetching Python and the engine…");
const bar = make("progress", { ariaLabel: "Loading" });
const amount = make("small", { ariaHidden: "true" });
loading.replaceChildren(stage, bar, amount);

function onProgress({ loaded, total }) {
  const megabytes = (bytes) => (bytes / 1e6).toFixed(1);
  amount.textContent = `${megabytes(loaded)} of ${megabytes(total)} MB`;
  bar.value = loaded / total;
  if (loaded === total) {
    stage.textContent = "Starting Python…";
    bar.removeAttribute("value");
  }
}

/** The example that the address names. It is taken out, so that a reload does not start it again. */
function takeExample() {
  const query = new URLSearchParams(location.search);
  if (!query.has("example")) return null;
  history.replaceState(null, "", location.pathname);
  return { id: query.get("example"), scene: parseInt(query.get("scene"), 10) || 0 };
}

try {
  const ask = await startEngine(onProgress);
  const menu = await ask("menu");
  const log = logPanel(ask, menu, {
    bringForward: () => page.show("log"),
    playOn: (request) => playOn("play-on", request),
  });
  const play = await playPanel(ask, menu, log.openRecord);
  const page = tabs([
    { id: "play", title: "Play", panel: play.panel },
    { id: "score", title: "Score a game", panel: scorePanel(ask, menu) },
    { id: "log", title: "Check a log", panel: log.panel },
  ]);

  function playOn(command, request) {
    page.show("play");
    return play.playOn(command, request);
  }

  guardPresses();
  loading.replaceWith(page.element);
  play.settle();
  const example = takeExample();
  if (example) playOn("play-example", example);
  log.reopen();
} catch (error) {
  loading.replaceChildren(
    problem(new Error(`The playground cannot start. ${error.message}`)),
    button("Try again", () => location.reload()));
}
