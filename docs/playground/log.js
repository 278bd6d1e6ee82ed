// The tab "Check a log". It takes a file of records, and opens the first failing record at its failure.

import { base64, button, details, errorMessage, filePicker, link, make } from "./dom.js";
import { checkbox, labelled, remember, rulingFields, select } from "./forms.js";
import { thisTab } from "./storage.js";

const LOG_KEY = "/log";
const MAX_STORED_CHARACTERS = 1e6; // The tab's storage is for games first.

function readingFields(menu) {
  const quirks = menu.games.flatMap((game) => Object.entries(game.quirks)).map(([value, meaning]) =>
    checkbox(make("span", {}, `In this log ${meaning} `, make("code", {}, value)), { value, name: value }));
  const rulings = menu.games.map((game) => rulingFields(game, game.rulings, { named: true }));
  const form = make("form", { autocomplete: "off" },
    ...quirks.map(({ element }) => element),
    make("p", {}, "These readings hold where a record names none of its own."),
    ...rulings.map(({ element }) => element));
  const element = details("Quirks and rulings", form);
  const read = () => ({
    quirks: quirks.filter(({ input }) => input.checked).map(({ input }) => input.value),
    rulings: Object.assign({}, ...rulings.map((fields) => fields.read())),
  });
  const usual = JSON.stringify(read());
  const mark = () => {
    const changed = JSON.stringify(read()) === usual ? "" : " (changed)";
    element.firstChild.textContent = `Quirks and rulings${changed}`;
  };
  form.addEventListener("input", mark);
  remember(form, "reading");
  return { element, read };
}

/** Build the tab. `playOn(request)` starts a game from a step of the record that is shown. */
export function logPanel(ask, menu, { showTab, playOn }) {
  const picker = filePicker(openFile);
  const pasted = make("textarea", { rows: 5, spellcheck: false, ariaLabel: "The text of a log" });
  const reading = readingFields(menu);
  const summary = make("div", { className: "pg-summary", role: "status" });
  const picked = make("div");
  const shown = make("div");
  let current; // { name, data, overrides, index }
  let latest = 0;

  /** Do some work whose result is shown only if no later work has been started. */
  async function latestOnly(work) {
    const turn = ++latest;
    try {
      await work(() => turn === latest);
    } catch (error) {
      if (turn === latest) summary.replaceChildren(errorMessage(error.message));
    }
  }

  /** Return buttons that check the log under another reading, whatever it declares, and that undo this. */
  function otherReadings(change) {
    const under = (overrides) => () => open({ ...current, overrides });
    const forced = Object.entries(current.overrides).map((pair) => pair.join("=")).join(" and ");
    return [
      forced && make("p", { className: "pg-hint" },
        `Checked under ${forced}, whatever the record declares. `, button("Check it as it stands", under({}))),
      Object.keys(change).length > 0 && make("p", {},
        button("Check it under that reading", under({ ...current.overrides, ...change }))),
    ].filter(Boolean);
  }

  async function showRecord(index, isWanted) {
    const { notes, stepper, change = {}, unplayable } = await ask("show-record", { index });
    if (!isWanted()) return;
    current.index = index;
    if (current.data.length > MAX_STORED_CHARACTERS || !thisTab.write(LOG_KEY, current)) thisTab.remove(LOG_KEY);
    const host = make("div");
    const className = stepper ? "pg-hint" : "pg-problem";
    const here = (note) => /--quirk/.test(note) && ' Here, choose it under "Quirks and rulings".';
    shown.replaceChildren(
      ...notes.map((note) => make("p", { className }, note, here(note))),
      ...otherReadings(change),
      host,
      make("p", { className: "pg-small" }, unplayable && `${unplayable[0].toUpperCase()}${unplayable.slice(1)}.`));
    if (!stepper) return;
    const takeOver = unplayable ? undefined : (frame) => playOn({ index, frame });
    window.RainforestStepper.mount(host, stepper, { rules: "", playOn: takeOver });
  }

  function announce(name) {
    summary.replaceChildren(`Checking ${name}… `, make("progress", { ariaLabel: "Checking" }));
    picked.replaceChildren();
    shown.replaceChildren();
  }

  function open(log, scroll = true) {
    current = log;
    announce(log.name);
    return latestOnly(async (isWanted) => {
      const { name, data, overrides } = log;
      const found = await ask("open-log", { name, data, overrides, ...reading.read() });
      if (!isWanted()) return;
      const index = found.records[log.index] ? log.index : found.open;
      const list = select(found.records.map(({ label }, n) => [n, label]), index);
      list.onchange = () => latestOnly((stillWanted) => showRecord(Number(list.value), stillWanted));
      summary.replaceChildren(found.summary);
      if (found.records.length > 1) picked.replaceChildren(labelled("Show", list));
      await showRecord(index, isWanted);
      if (scroll) summary.scrollIntoView();
    });
  }

  function openFile(file) {
    showTab();
    announce(file.name);
    return latestOnly(async (isWanted) => {
      const data = await base64(file);
      if (isWanted()) await open({ name: file.name, data, overrides: {} });
    });
  }

  const openText = (name, text) => openFile(new File([text], name));
  const example = async () => openText("A faulty example", JSON.stringify(await ask("faulty-example")));
  const zone = make("div", { className: "pg-drop" },
    make("p", {}, "Drop a ", link("implementers/formats.html", "record"), " here, or a file of many."),
    make("div", { className: "pg-row" },
      button("Choose a file", () => picker.click(), "pg-main"), button("Try a faulty example", example)),
    picker);
  const paste = details("Paste a log instead",
    pasted, button("Check this text", () => openText("Pasted text", pasted.value)));

  reading.element.addEventListener("input", () => current && open(current, false));
  // A file that just misses the drop zone would otherwise replace the page, and the game on it.
  addEventListener("dragover", (event) => event.dataTransfer.types.includes("Files") && event.preventDefault());
  addEventListener("drop", (event) => {
    const { files } = event.dataTransfer;
    if (!files.length) return;
    event.preventDefault();
    if (files.length === 1) return openFile(files[0]);
    showTab();
    summary.replaceChildren(errorMessage("Drop one file at a time."));
  });

  const kept = thisTab.read(LOG_KEY);
  const reopen = () => typeof kept?.data === "string" && open({ ...kept, name: String(kept.name), overrides: {} }, false);
  const intake = make("div", { className: "pg-form" }, zone, paste, reading.element);
  return { panel: make("div", {}, intake, summary, picked, shown), openText, reopen };
}
