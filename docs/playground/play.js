// The Play tab: sends clicks to the engine, paces the bots, and keeps the game across a reload.

import { button, make, problem } from "./dom.js";
import { labelled, select, tick } from "./fields.js";
import { newGameForm } from "./new-game.js";
import { sceneView } from "./scene.js";

const STORE = "rainforest-playground";
const PACES = [[1400, "Slow"], [600, "Steady"], [0, "At once"]];
const TIME_TO_READ_A_REFUSAL = 4000;

/** Storage may be switched off or full. The game then lasts until the page is left. */
function withStorage(use) {
  try {
    return use(sessionStorage);
  } catch {
    return null;
  }
}

function download(name, value) {
  const href = URL.createObjectURL(new Blob([JSON.stringify(value), "\n"], { type: "application/json" }));
  make("a", { href, download: name }).click();
  setTimeout(URL.revokeObjectURL, 60_000, href);
}

export async function playPanel(ask, menu, openRecord) {
  const record = async () => (await ask("snapshot")).record;
  const pace = select(PACES, PACES[1][0]);
  const coordinates = tick("Show coordinates");
  const inForce = make("p", { className: "pg-small" });
  const review = button("Step through it", async () => openRecord("This game", await record()));
  const save = button("Save as a record", async () => {
    const saved = await record();
    download(`${saved.game}.json`, saved);
  });
  const boardTools = make("div", { className: "pg-row" }, labelled("Bots' pace", pace), coordinates.element);
  const tools = make("div", {},
    make("div", { className: "pg-row" }, button("New game", () => showForm(true)), save, review),
    boardTools, inForce);
  const view = sceneView((choice) => busy || send("click", { choice }), tools);
  const back = button("Back to the game", () => showForm(false));
  const form = newGameForm(menu, (request) => begin("start", request), back);
  let botTimer;
  let busy = 0;

  function showForm(wanted) {
    form.hidden = !wanted;
    view.element.hidden = wanted;
    if (wanted) clearTimeout(botTimer);
    if (wanted) form.querySelector(":checked").focus();
    else look(true);
  }

  async function present(scene, takeFocus) {
    const snapshot = await ask("snapshot");
    withStorage((storage) => storage.setItem(STORE, JSON.stringify(snapshot)));
    view.show(scene, takeFocus);
    review.hidden = !scene.over;
    boardTools.hidden = !scene.cells;
    const readings = Object.entries(scene.rulings).map((pair) => pair.join("="));
    inForce.textContent = `Rulings in force: ${readings.join(", ")}.`;
    clearTimeout(botTimer);
    if (scene.bot_due && form.hidden) {
      // The end of a round lingers, since there is more to take in.
      const delay = scene.refusal ? TIME_TO_READ_A_REFUSAL : pace.value * (scene.lingers ? 3 : 1);
      botTimer = setTimeout(() => send("advance", { at_once: pace.value === "0" }), delay);
    }
    view.element.ariaBusy = String(scene.bot_due);
  }

  async function send(command, args, takeFocus = false) {
    clearTimeout(botTimer);
    busy++;
    view.element.ariaBusy = "true";
    try {
      await present(await ask(command, args), takeFocus);
    } catch (error) {
      view.notice.replaceChildren(problem(error));
      view.element.ariaBusy = "false";
    } finally {
      busy--;
    }
  }

  function look(takeFocus) {
    return send("look", { coordinates: coordinates.input.checked }, takeFocus);
  }

  async function begin(command, request) {
    const scene = await ask(command, request);
    form.hidden = true;
    view.element.hidden = back.hidden = false;
    await present(scene, command === "start");
  }

  coordinates.input.onchange = pace.onchange = () => look(false);
  view.element.hidden = back.hidden = true;
  const kept = withStorage((storage) => JSON.parse(storage.getItem(STORE)));
  if (kept) await begin("resume", kept).catch(() => withStorage((storage) => storage.removeItem(STORE)));
  return make("div", {}, form, view.element);
}
