// The tab that takes a file of records, and opens the first faulty one at its fault.

import { button, fold, link, make, problem } from "./dom.js";
import { labelled, rulingFields, select, tick } from "./fields.js";

const MOST_MEGABYTES = 32;

function base64(file) {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(reader.result.split("base64,")[1] ?? "");
    reader.onerror = () => reject(new Error(`${file.name} cannot be read. Is it a folder?`));
    reader.readAsDataURL(file);
  });
}

function readingFields(menu) {
  const quirks = menu.games.flatMap((game) => Object.entries(game.quirks)).map(([value, meaning]) =>
    tick(make("span", {}, `In this log ${meaning} `, make("code", {}, value)), { value }));
  const rulings = menu.games.map((game) => rulingFields(game));
  return {
    element: fold("Quirks and rulings",
      ...quirks.map(({ element }) => element),
      make("p", {}, "These readings hold where a record names none of its own."),
      ...rulings.map(({ element }) => element)),
    read: () => ({
      quirks: quirks.filter(({ input }) => input.checked).map(({ input }) => input.value),
      rulings: Object.assign({}, ...rulings.map((fields) => fields.read())),
    }),
  };
}

export function logPanel(ask, menu, bringForward) {
  const picker = make("input", { type: "file", hidden: true });
  const pasted = make("textarea", { rows: 5, spellcheck: false, ariaLabel: "The text of a log" });
  const reading = readingFields(menu);
  const summary = make("div", { className: "pg-summary", role: "status" });
  const picked = make("div");
  const shown = make("div");
  let current;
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

  async function showRecord(index, isWanted) {
    const { notes, stepper } = await ask("show-record", { index });
    if (!isWanted()) return;
    const host = make("div");
    const className = stepper ? "pg-hint" : "pg-problem";
    const here = (note) => /--quirk|--ruling/.test(note) && ' Here, choose it under "Quirks and rulings".';
    shown.replaceChildren(...notes.map((note) => make("p", { className }, note, here(note))), host);
    if (stepper) window.RainforestStepper.mount(host, stepper, { rules: "" });
  }

  function open(file, scroll = true) {
    current = file;
    bringForward();
    summary.replaceChildren(`Checking ${file.name}… `, make("progress", { ariaLabel: "Checking" }));
    picked.replaceChildren();
    shown.replaceChildren();
    return inTurn(async (isWanted) => {
      if (file.size > MOST_MEGABYTES * 1e6) {
        throw new Error(`This file is over ${MOST_MEGABYTES} MB. Use 'rainforest check' for it.`);
      }
      const data = await base64(file);
      if (!isWanted()) return;
      const found = await ask("open-log", { name: file.name, data, ...reading.read() });
      if (!isWanted()) return;
      const list = select(found.records.map(({ label }, n) => [n, label]), found.open);
      list.onchange = () => inTurn((stillWanted) => showRecord(Number(list.value), stillWanted));
      summary.replaceChildren(found.summary);
      if (found.records.length > 1) picked.replaceChildren(labelled("Show", list));
      await showRecord(found.open, isWanted);
      if (scroll) summary.scrollIntoView();
    });
  }

  const openRecord = (name, record) => open(new File([JSON.stringify(record)], name));
  const example = async () => openRecord("A faulty example", await ask("faulty-example"));
  const zone = make("div", { className: "pg-drop" },
    make("p", {}, "Drop a ", link("implementers/formats.html", "record"), " here, or a file of many."),
    make("div", { className: "pg-row" },
      button("Choose a file", () => picker.click(), "pg-main"), button("Try a faulty example", example)),
    picker);
  const paste = fold("Paste a log instead",
    pasted, button("Check this text", () => open(new File([pasted.value], "Pasted text"))));

  picker.onchange = () => {
    if (picker.files.length) open(picker.files[0]);
    picker.value = ""; // so that the same file can be chosen again once it is mended
  };
  reading.element.onchange = () => current && open(current, false);
  // A file that just misses the box would otherwise replace the page, and the game on it.
  addEventListener("dragover", (event) => event.dataTransfer.types.includes("Files") && event.preventDefault());
  addEventListener("drop", (event) => {
    const { files } = event.dataTransfer;
    if (!files.length) return;
    event.preventDefault();
    if (files.length === 1) return open(files[0]);
    bringForward();
    summary.replaceChildren(problem(new Error("Drop one file at a time.")));
  });

  const intake = make("div", { className: "pg-form" }, zone, paste, reading.element);
  return { panel: make("div", {}, intake, summary, picked, shown), openRecord };
}
