// Starts the engine, and then shows the three tabs.

import { button, errorMessage, make } from "./dom.js";
import { ignoreDoublePresses } from "./double-press.js";
import { startEngine } from "./engine.js";
import { logPanel } from "./log.js";
import { playPanel } from "./play.js";
import { saveAllToFile, savedGames } from "./saved-games.js";
import { scorePanel } from "./score.js";

/** Build tabs that the address can name, as in playground.html#score. */
function tabs(entries) {
  const heads = entries.map(({ id, title, panel }) => {
    const head = Object.assign(button(title, () => show(id)), { id: `pg-tab-${id}`, role: "tab" });
    Object.assign(panel, { id: `pg-${id}`, role: "tabpanel" });
    head.setAttribute("aria-controls", panel.id);
    panel.setAttribute("aria-labelledby", head.id);
    return head;
  });

  function select(chosen) {
    entries.forEach(({ panel }, n) => {
      panel.hidden = n !== chosen;
      Object.assign(heads[n], { ariaSelected: String(n === chosen), tabIndex: n === chosen ? 0 : -1 });
    });
  }

  function show(id) {
    history.replaceState(null, "", `#${id}`);
    follow();
  }

  function follow() {
    const named = entries.findIndex(({ id }) => `#${id}` === location.hash);
    if (named >= 0) select(named);
  }

  const list = make("div", { className: "pg-tabs", role: "tablist" }, ...heads);
  list.onkeydown = (event) => {
    const step = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    if (!step) return;
    const head = heads.at((heads.indexOf(event.target) + step) % heads.length);
    head.click();
    head.focus();
  };
  addEventListener("hashchange", follow);
  select(0);
  follow();
  return { element: make("div", {}, list, ...entries.map(({ panel }) => panel)), show };
}

/** Return the example that the address names, and remove it so that a reload does not restart it. */
function takeExample() {
  const query = new URLSearchParams(location.search);
  if (!query.has("example")) return null;
  history.replaceState(null, "", location.pathname);
  return { id: query.get("example"), frame: parseInt(query.get("scene"), 10) || 0 };
}

const loading = document.getElementById("pg-loading");
try {
  const ask = await startEngine(loading);
  const menu = await ask("menu");
  const log = logPanel(ask, menu, {
    showTab: () => page.show("log"),
    playOn: (request) => playOn("play-on", request),
  });
  const play = await playPanel(ask, menu, log.openText);
  const page = tabs([
    { id: "play", title: "Play", panel: play.panel },
    { id: "score", title: "Score a game", panel: scorePanel(ask, menu) },
    { id: "log", title: "Check a log", panel: log.panel },
  ]);

  function playOn(command, request) {
    page.show("play");
    return play.playOn(command, request);
  }

  ignoreDoublePresses();
  loading.replaceWith(page.element);
  play.scrollToGame();
  const example = takeExample();
  if (example) playOn("play-example", example);
  log.reopen();
} catch (error) {
  loading.replaceChildren(
    errorMessage(`The playground cannot start. ${error.message}`),
    make("div", { className: "pg-row" },
      button("Try again", () => location.reload()),
      savedGames().length > 0 && button("Save all games", saveAllToFile)));
}
