// The Play tab: sends presses to the engine, paces the bots, and keeps the game after every move.

import { agreed, button, make, problem } from "./dom.js";
import { earlierGames } from "./earlier.js";
import { base64, download, filePicker } from "./files.js";
import { newGameForm } from "./new-game.js";
import { pause } from "./presses.js";
import { sceneView } from "./scene.js";
import { isUnfinished, keptGames, Place } from "./shelf.js";
import { whenOthersWrite } from "./store.js";
import { playersFold, rulingsFold, settings } from "./tools.js";

const TIME_TO_READ = 4000; // before a bot moves on from a refusal
const OTHER_TABS_TURN = 6000; // the tab that made the last move plays the bots, unless it has gone
const FROM_A_RECORD = ["play-file", "play-on"];

export async function playPanel(ask, menu, openRecord) {
  const chosen = settings();
  const players = playersFold((seats) => inTurn(async () => present(await ask("seat", seats), { focus: true })));
  const rulings = rulingsFold();
  const review = button("Step through it", async () => openRecord("This game", await ask("save")));
  const tools = make("div", {},
    make("div", { className: "pg-row" }, button("New game", showLobby), button("Save as a record", save), review),
    chosen.element, players.element, rulings.element);
  const view = sceneView({ onChoice, onUndo: () => send("undo"), onSave: save, tools });

  const trouble = make("div");
  const back = button("Back to the game", () => send("look", {}, { focus: true }));
  const picker = filePicker((file) => inLobby(async () => replace("play-file", { name: file.name, data: await base64(file) })));
  const form = newGameForm(menu, (request) => replace("start", request));
  const earlier = earlierGames(() => place?.key, (key) => inLobby(() => goOnWith(key)));
  const lobby = make("div", { className: "pg-form" },
    trouble, form,
    make("div", { className: "pg-row" }, back, button("Open a saved game", () => picker.click()), picker),
    make("p", { className: "pg-small" }, 'To play on from an earlier step of a saved game, open it under "Check a log".'),
    earlier.element);

  let place; // where the game on the table is kept
  let queue = Promise.resolve();
  let waiting = 0;
  let botTimer;

  /** One thing at a time, so that what is kept is always what is shown. */
  function inTurn(work) {
    waiting++;
    view.element.ariaBusy = "true";
    const done = queue.then(work).finally(() => {
      view.element.ariaBusy = String(--waiting > 0 || view.awaitsBot());
    });
    queue = done.catch(() => {});
    return done;
  }

  async function keep(scene, game, isOpened) {
    const snapshot = await ask("snapshot");
    const before = place.entry;
    const hasMoved = before && before.game.record.steps?.length !== snapshot.record.steps.length;
    const title = `${game.title}: ${scene.names.join(", ")}`;
    place.keep({ game: snapshot, title, over: scene.over, played: Boolean(before?.played || hasMoved || isOpened) });
  }

  async function present(scene, { focus = false, delay, isOurs = true, isOpened = false } = {}) {
    const game = menu.games.find(({ name }) => name === scene.game);
    if (isOurs) await keep(scene, game, isOpened);
    if (focus) showTable(true);
    view.show(scene, { focus, isKept: place.isKept });
    players.show(game, scene);
    rulings.show(game, scene);
    review.hidden = !scene.over;
    chosen.element.hidden = !scene.cells;
    if (!scene.bot_due) pause();
    clearTimeout(botTimer);
    // The end of a round lingers, since there is more to take in.
    const usual = scene.refusal ? TIME_TO_READ : chosen.pace() * (scene.lingers ? 3 : 1);
    if (scene.bot_due) botTimer = setTimeout(letBotsPlay, delay ?? usual);
  }

  function letBotsPlay() {
    const isWatched = !document.hidden && view.element.checkVisibility();
    if (isWatched && !waiting) send("advance", { at_once: chosen.pace() === 0 });
    else botTimer = setTimeout(letBotsPlay, 500);
  }

  /** Show what another tab has made of this game. Says whether there was anything. */
  async function followOthers() {
    if (!place?.catchUp()) return false;
    await present(await ask("resume", { kept: place.entry.game }), { delay: OTHER_TABS_TURN, isOurs: false });
    return true;
  }

  function send(command, args, how) {
    clearTimeout(botTimer);
    return inTurn(async () => {
      // A press that was aimed at an outdated scene is dropped.
      if (await followOthers() && command !== "look") return;
      await present(await ask(command, args), how);
    }).catch(view.complain);
  }

  function onChoice(choice) {
    if (waiting) return;
    pause();
    send("click", { choice });
  }

  async function save() {
    const record = await ask("save");
    download(`${record.game}.json`, JSON.stringify(record));
  }

  function showTable(wanted) {
    lobby.hidden = wanted;
    view.element.hidden = !wanted;
    trouble.replaceChildren();
  }

  function showLobby() {
    showTable(false);
    back.hidden = !place;
    earlier.refresh();
    if (!place) return;
    form.querySelector(":checked").focus({ preventScroll: true });
    lobby.scrollIntoView();
  }

  /** Do something that may fail, and if it does, say why above the form. */
  async function inLobby(work, what = "") {
    try {
      await work();
    } catch (error) {
      showLobby();
      trouble.replaceChildren(problem(new Error(what + error.message)));
      lobby.scrollIntoView();
    }
  }

  function mayReplace() {
    if (!isUnfinished(place?.entry)) return true;
    const fate = place.isKept
      ? 'It will wait for you under "Earlier games", on the page for a new game.'
      : "This browser cannot keep it, so it will be lost unless you save it as a record first.";
    return agreed(`Leave the game that is not finished (${place.entry.title})? ${fate}`, "Leave it", "Keep playing");
  }

  async function sitAt(newPlace, command, request) {
    const scene = await ask(command, request);
    place = newPlace;
    await present(scene, { focus: true, isOpened: FROM_A_RECORD.includes(command) });
  }

  /** Put another game on the table, if the one that is there may go. */
  async function replace(command, request) {
    if (!await mayReplace()) return send("look", {}, { focus: true });
    await inTurn(() => sitAt(new Place(), command, request));
    place.tidyAround();
  }

  async function goOnWith(key) {
    if (place && !place.isKept && !await mayReplace()) return;
    const entry = keptGames().find((game) => game.key === key)?.entry;
    await inTurn(() => resume(new Place(key, entry)));
  }

  function resume(kept) {
    if (!kept.entry) throw new Error("what the browser kept of it is damaged");
    return sitAt(kept, "resume", { kept: kept.entry.game });
  }

  const showCoordinates = () => ask("coordinates", { wanted: chosen.coordinates() });
  chosen.element.addEventListener("input", () => showCoordinates().then(() => place && send("look")));
  whenOthersWrite(() => place && inTurn(followOthers).catch(view.complain));
  addEventListener("beforeunload", (event) => {
    if (isUnfinished(place?.entry) && !place.isKept) event.preventDefault();
  });

  await showCoordinates();
  showLobby();
  const last = Place.last();
  if (last) await inLobby(() => inTurn(() => resume(last)), "The last game cannot be opened: ");
  return {
    panel: make("div", {}, lobby, view.element),
    /** Play on from a record. The `command` says which. */
    playOn: (command, request) => inLobby(() => replace(command, request)),
    /** Bring the game into view, once the panel is on the page. */
    settle: () => view.element.checkVisibility() && view.bringIntoView(),
  };
}
