// The tab that takes a file of records, and opens the first faulty one at its fault.

import { button, fold, link, make, problem } from "./dom.js";
import { labelled, rulingFields, select, tick } from "./fields.js";
import { base64, filePicker } from "./files.js";
import { remember } from "./remember.js";
import { thisTab } from "./store.js";

const KEPT = "/log";
const MOST_KEPT_CHARACTERS = 1e6; // The tab's storage is for the game first.

function readingFields(menu) {
  const quirks = menu.games.flatMap((game) => Object.entries(game.quirks)).map(([value, meaning]) =>
    tick(make("span", {}, `In this log ${meaning} `, make("code", {}, value)), { value, name: value }));
  const rulings = menu.games.map((game) => rulingFields(game, game.rulings, { named: true }));
  const form = make("form", { autocomplete: "off" },
    ...quirks.map(({ element }) => element),
    make("p", {}, "These readings hold where a record names none of its own."),
    ...rulings.map(({ element }) => element));
  const element = fold("Quirks and rulings", form);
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

/** `playOn` is given the request that sits people down at a step of the record on show. */
export function logPanel(ask, menu, { bringForward, playOn }) {
  const picker = filePicker(openFile);
  const pasted = make("textarea", { rows: 5, spellcheck: false, ariaLabel: "The text of a log" });
  const reading = readingFields(menu);
  const summary = make("div", { className: "pg-summary", role: "status" });
  const picked = make("div");
  const shown = make("div");
  let current; // { name, data, overrides, index }
  let latest = 0;

  /** Only the last thing asked for is shown, whatever order the answers come in. */
  async function inTurn(work) {
    const turn = ++latest;
    try {
      await work(() => turn === latest);
    } catch (error) {
      if (turn === latest) summary.replaceChildren(problem(error));
    }
  }

  /** The way to another reading and back, which works whatever the record declares. */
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
    if (current.data.length > MOST_KEPT_CHARACTERS || !thisTab.write(KEPT, current)) thisTab.remove(KEPT);
    const host = make("div");
    const className = stepper ? "pg-hint" : "pg-problem";
    const here = (note) => /--quirk/.test(note) && ' Here, choose it under "Quirks and rulings".';
    shown.replaceChildren(
      ...notes.map((note) => make("p", { className }, note, here(note))),
      ...otherReadings(change),
      host,
      make("p", { className: "pg-small" }, unplayable && `${unplayable[0].toUpperCase()}${unplayable.slice(1)}.`));
    if (!stepper) return;
    const takeOver = unplayable ? undefined : (scene) => playOn({ index, scene });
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
    return inTurn(async (isWanted) => {
      const { name, data, overrides } = log;
      const found = await ask("open-log", { name, data, overrides, ...reading.read() });
      if (!isWanted()) return;
      const index = found.records[log.index] ? log.index : found.open;
      const list = select(found.records.map(({ label }, n) => [n, label]), index);
      list.onchange = () => inTurn((stillWanted) => showRecord(Number(list.value), stillWanted));
      summary.replaceChildren(found.summary);
      if (found.records.length > 1) picked.replaceChildren(labelled("Show", list));
      await showRecord(index, isWanted);
      if (scroll) summary.scrollIntoView();
    });
  }

  function openFile(file) {
    bringForward();
    announce(file.name);
    return inTurn(async (isWanted) => {
      const data = await base64(file);
      if (isWanted()) await open({ name: file.name, data, overrides: {} });
    });
  }

  const openRecord = (name, record) => openFile(new File([JSON.stringify(record)], name));
  const example = async () => openRecord("A faulty example", await ask("faulty-example"));
  const zone = make("div", { className: "pg-drop" },
    make("p", {}, "Drop a ", link("implementers/formats.html", "record"), " here, or a file of many."),
    make("div", { className: "pg-row" },
      button("Choose a file", () => picker.click(), "pg-main"), button("Try a faulty example", example)),
    picker);
  const paste = fold("Paste a log instead",
    pasted, button("Check this text", () => openFile(new File([pasted.value], "Pasted text"))));

  reading.element.addEventListener("input", () => current && open(current, false));
  // A file that just misses the box would otherwise replace the page, and the game on it.
  addEventListener("dragover", (event) => event.dataTransfer.types.includes("Files") && event.preventDefault());
  addEventListener("drop", (event) => {
    const { files } = event.dataTransfer;
    if (!files.length) return;
    event.preventDefault();
    if (files.length === 1) return openFile(files[0]);
    bringForward();
    summary.replaceChildren(problem(new Error("Drop one file at a time.")));
  });

  const kept = thisTab.read(KEPT);
  const reopen = () => typeof kept?.data === "string" && open({ ...kept, name: String(kept.name), overrides: {} }, false);
  const intake = make("div", { className: "pg-form" }, zone, paste, reading.element);
  return { panel: make("div", {}, intake, summary, picked, shown), openRecord, reopen };
}
