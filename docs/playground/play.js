// The Play tab. It sends clicks to the engine, paces the bots, and stores the game after every move.

import { base64, button, confirm, errorMessage, filePicker, make } from "./dom.js";
import { ignorePressesBriefly } from "./double-press.js";
import { earlierGames, storageWarning } from "./earlier-games.js";
import { newGameForm, playersForm, rulingsList, settingsForm } from "./game-setup.js";
import { gameView } from "./game-view.js";
import {
  addGame, fileText, isKept, isUnstored, lastGame, newerVersion, newGame, savedGames, saveToFile,
  setCurrent, update,
} from "./saved-games.js";
import { onOtherTabWrite } from "./storage.js";

const REFUSAL_READING_MS = 4000; // A bot waits this long, so that a person can read a refusal.
const OTHER_TAB_MS = 6000; // The tab that made the last move plays the bots, unless it has closed.
const MOVE_COMMANDS = ["click", "undo", "set-players"];

/** Build the Play tab. `openLog(name, text)` shows a record under "Check a log". */
export async function playPanel(ask, menu, openLog) {
  const settings = settingsForm();
  const players = playersForm((seats) => enqueue(() => run("set-players", seats, { focus: true })));
  const rulings = rulingsList();
  const review = button("Step through it", () => openLog("This game", fileText(current)));
  const save = button("Save as a record", () => enqueue(() => saveToFile(current)));
  const view = gameView({
    onChoice,
    onUndo: () => send("undo"),
    warning: storageWarning(),
    tools: make("div", {},
      make("div", { className: "pg-row" }, button("New game", showLobby), save, review),
      settings.element, players.element, rulings.element),
  });

  const notices = make("div");
  const back = button("Back to the game", backToGame);
  const picker = filePicker((file) => reportingErrors(() => openFile(file)));
  const form = newGameForm(menu, (request) => startGame("start", request));
  const earlier = earlierGames(() => current?.key, (saved) => reportingErrors(() => switchTo(saved)));
  const lobby = make("div", { className: "pg-form" },
    storageWarning(), notices, form,
    make("div", { className: "pg-row" }, back, button("Open a saved game", () => picker.click()), picker),
    make("p", { className: "pg-small" }, 'To play on from an earlier step of a saved game, open it under "Check a log".'),
    earlier.element);

  let current; // the saved game that the engine has open
  let queue = Promise.resolve();
  let queued = 0;
  let botTimer;

  /** Run one piece of work at a time, so that the stored game is always the game on the screen. */
  function enqueue(work) {
    queued++;
    view.element.ariaBusy = "true";
    const done = queue.then(work).finally(() => {
      view.element.ariaBusy = String(--queued > 0 || view.awaitsBot());
    });
    queue = done.catch(() => {});
    return done;
  }

  function show(screen, { focus = false, botDelay } = {}) {
    const game = menu.games.find(({ name }) => name === screen.game);
    setCurrent(current);
    if (focus) showGame(true);
    view.show(screen, focus);
    players.show(game, screen);
    rulings.show(game, screen);
    review.hidden = !screen.over;
    settings.element.hidden = !screen.cells;
    if (!screen.bot_due) ignorePressesBriefly();
    clearTimeout(botTimer);
    // The bots wait longer between rounds, when there is more to read.
    const pace = screen.refusal ? REFUSAL_READING_MS : settings.pace() * (screen.between_rounds ? 3 : 1);
    if (screen.bot_due) botTimer = setTimeout(moveBots, botDelay ?? pace);
  }

  /** Send a command, store the game and show it. `saved` is given if the command opens another game. */
  async function run(command, args, { saved, focus } = {}) {
    const { screen, state } = await ask(command, args);
    const onlyBots = screen.bots.every(Boolean);
    const isMove = MOVE_COMMANDS.includes(command) || (onlyBots && command === "move-bots");
    current = update(saved ?? current, state, isMove);
    show(screen, { focus });
  }

  /** Show the moves that another tab has made in this game. Return true if there were any. */
  async function followOtherTab() {
    const newer = current && !isUnstored(current) && newerVersion(current);
    // If the other tab's version does not open, this tab plays on and both versions are kept.
    const reply = newer && await ask("resume", { snapshot: newer.entry.game }).catch(() => null);
    if (!reply) return false;
    current = newer;
    show(reply.screen, { botDelay: OTHER_TAB_MS });
    return true;
  }

  function send(command, args, options) {
    clearTimeout(botTimer);
    return enqueue(async () => {
      // A click that was aimed at an outdated screen is dropped.
      if (!await followOtherTab() || command === "screen") await run(command, args, options);
    }).catch(view.showError);
  }

  function moveBots() {
    const isWatched = !document.hidden && view.isVisible();
    if (isWatched && !queued) send("move-bots", { at_once: settings.pace() === 0 });
    else botTimer = setTimeout(moveBots, 500);
  }

  function onChoice(choice) {
    if (queued) return;
    ignorePressesBriefly();
    send("click", { choice }).then(view.keepInView);
  }

  function backToGame() {
    return send("screen", {}, { focus: true });
  }

  function showGame(wanted) {
    lobby.hidden = wanted;
    view.element.hidden = !wanted;
    notices.replaceChildren();
  }

  function showLobby() {
    showGame(false);
    back.hidden = !current;
    earlier.refresh();
    if (!current) return;
    form.querySelector(":checked").focus({ preventScroll: true });
    lobby.scrollIntoView();
  }

  function showNotices(...elements) {
    showLobby();
    notices.replaceChildren(...elements);
    lobby.scrollIntoView();
  }

  /** Do some work. If it fails, show the error above the form for a new game. */
  async function reportingErrors(work, prefix = "") {
    try {
      await work();
    } catch (error) {
      showNotices(errorMessage(prefix + error.message));
    }
  }

  /** Ask before leaving an unfinished game. Return true if the user agrees, or need not be asked. */
  async function mayLeave() {
    if (!current || !isKept(current) || current.entry.over) return true;
    const until = isUnstored(current) ? ", but only until you close this tab" : "";
    const question = `Leave the game that is not finished (${current.entry.title})? ` +
      `It will wait for you under "Earlier games", on the page for a new game${until}.`;
    const agreed = await confirm(question, "Leave it", "Keep playing");
    if (!agreed) await backToGame();
    return agreed;
  }

  async function startGame(command, request) {
    if (await mayLeave()) await enqueue(() => run(command, request, { saved: newGame(), focus: true }));
  }

  function switchTo(game) {
    return enqueue(() => {
      const saved = newerVersion(game) ?? game;
      if (!saved.entry) throw new Error("the browser's copy of it is damaged");
      return run("resume", { snapshot: saved.entry.game }, { saved, focus: true });
    });
  }

  /** Open a file with one game, or add a file of many games to "Earlier games". */
  async function openFile(file) {
    const { states, errors } = await ask("read-games", { name: file.name, data: await base64(file) });
    if (states.length === 1 && !errors.length) {
      if (await mayLeave()) await switchTo(addGame(states[0]));
      return;
    }
    const before = savedGames().length;
    states.reverse().forEach(addGame);
    const added = savedGames().length - before;
    const summary = `Games added to "Earlier games": ${added}. Already in this browser: ${states.length - added}.`;
    const notes = states.length ? [make("p", { className: "pg-hint", role: "status" }, summary)] : [];
    showNotices(...notes, ...errors.map(errorMessage));
  }

  const sendCoordinates = () => ask("coordinates", { wanted: settings.coordinates() });
  settings.element.addEventListener("input", () => sendCoordinates().then(() => current && send("screen")));
  onOtherTabWrite(() => current && enqueue(followOtherTab).catch(view.showError));

  await sendCoordinates();
  showLobby();
  const last = lastGame();
  if (last) await reportingErrors(() => switchTo(last), "The last game cannot be opened: ");
  return {
    panel: make("div", {}, lobby, view.element),
    /** Start a game from a step of a log or of an example. The `command` says which. */
    playOn: (command, request) => reportingErrors(() => startGame(command, request)),
    /** Scroll to the game, once the panel is on the page. */
    scrollToGame: () => view.isVisible() && view.scrollIntoView(),
  };
}
