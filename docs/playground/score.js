// The score pad, for a game that was played on a real table. It is worked out as you type.

import { button, fold, make, sentence, sign } from "./dom.js";
import { complain, labelled, nameBox, perGame, rulingFields, seating, tick } from "./fields.js";
import { remember } from "./remember.js";

function countBox(menu, name) {
  const limits = { min: 0, max: menu.most, placeholder: "0" };
  return make("input", { type: "number", className: "pg-count", name, inputMode: "numeric", ...limits });
}

const count = (box) => (box.validity.badInput ? "not a number" : Number(box.value));

function pileFields(menu, title, nameOf) {
  const boxes = Object.keys(menu.species).map((species) => [species, countBox(menu, nameOf(species))]);
  const heading = make("p", { className: "pg-small" }, title);
  const working = make("p", { className: "pg-small" });
  const fields = boxes.map(([species, box]) =>
    labelled(make("span", {}, sign(menu.species[species], 24), species), box));
  return {
    element: make("div", { role: "group", ariaLabel: title },
      heading, make("div", { className: "pg-counts" }, ...fields), working),
    read: () => Object.fromEntries(boxes.map(([species, box]) => [species, count(box)])),
    heading,
    working,
  };
}

function playerCard(game, seat, ...fields) {
  const name = nameBox(game, seat);
  const total = make("b", { className: "pg-total" });
  const element = make("div", { className: "pg-card", role: "group", ariaLabel: game.names[seat] },
    make("div", { className: "pg-seat" }, name, total), ...fields);
  return { element, name, total };
}

const PADS = {
  "costa-rica": (menu, game) => ({
    row(seat) {
      const piles = ["First colour", "Second colour"].map((title, n) =>
        pileFields(menu, title, (species) => `${game.name}/${species}-${seat}-${n}`));
      return { ...playerCard(game, seat, ...piles.map(({ element }) => element)), piles };
    },
    read({ rows, twoColors }) {
      for (const { piles } of rows) piles[1].element.hidden = piles[0].heading.hidden = !twoColors;
      const piles = rows.map((row) => row.piles.slice(0, twoColors ? 2 : 1).map((pile) => pile.read()));
      return { piles, two_colors: twoColors };
    },
    hint: "Count animals, not tiles.",
  }),
  tropico(menu, game) {
    const empty = tick("The draw pile is empty", { name: `${game.name}/empty`, className: "pg-count" });
    return {
      row(seat) {
        const cards = countBox(menu, `${game.name}/cards-${seat}`);
        return { ...playerCard(game, seat, labelled("Cards won", cards)), cards };
      },
      read: ({ rows }) => ({ cards: rows.map((row) => count(row.cards)), pile_is_empty: empty.input.checked }),
      field: empty.element,
    };
  },
};

function gamePad(menu, game) {
  const pad = PADS[game.name](menu, game);
  const seats = seating(game, 2, pad.row);
  const rulings = rulingFields(game, game.rulings.filter((ruling) => ruling.scores));
  const element = make("div", {},
    make("div", { className: "pg-row" }, ...seats.fields, pad.field),
    pad.hint && make("p", { className: "pg-small" }, pad.hint),
    make("div", { className: "pg-cards" }, ...seats.rows.map((row) => row.element)),
    fold("Rulings", rulings.element));

  function read() {
    const seated = seats.read();
    const names = seated.rows.map(({ name }) => name.value);
    return { names, rulings: rulings.read(), ...pad.read(seated) };
  }

  function fill({ scores = [], winners = [], working = [] }) {
    seats.rows.forEach((row, seat) => {
      row.total.textContent = `${winners.includes(seat) ? "★ " : ""}${scores[seat] ?? ""}`;
      row.piles?.forEach((pile, n) => (pile.working.textContent = working[seat]?.[n] ?? ""));
    });
  }
  return { element, command: `score-${game.name}`, read, fill };
}

/** Clears the counts and leaves the names. Until something is typed, it can bring them back. */
function clearButton(form, currentPad) {
  let cleared = null;

  function press() {
    const boxes = [...currentPad().element.querySelectorAll(".pg-count")];
    const before = boxes.map(({ value, checked }) => ({ value, checked }));
    const undoing = cleared;
    boxes.forEach((box, n) => Object.assign(box, undoing?.[n] ?? { value: "", checked: false }));
    form.dispatchEvent(new Event("input"));
    if (undoing || !before.some(({ value, checked }) => Number(value) || checked)) return;
    cleared = before;
    element.textContent = "Undo";
  }

  const element = button("Clear", press);
  form.addEventListener("input", () => {
    cleared = null;
    element.textContent = "Clear";
  });
  return element;
}

export function scorePanel(ask, menu) {
  const pads = perGame(menu, (game) => gamePad(menu, game));
  const result = make("div", { role: "status" });
  const reasons = make("div");
  const form = make("form", { autocomplete: "off", onsubmit: (event) => event.preventDefault() }, pads.element);
  const foot = make("div", { className: "pg-result" }, result, clearButton(form, pads.current));

  async function workOut() {
    const pad = pads.current();
    const request = pad.read();
    const isBlank = ![...pad.element.querySelectorAll("[type=number]")]
      .some((box) => box.value || box.validity.badInput);
    try {
      const scored = await ask(pad.command, request);
      const waits = isBlank && !request.pile_is_empty;
      pad.fill(waits ? {} : scored);
      const lines = waits ? ["Fill in the counts to see who wins."] : scored.lines.map((line) => sentence(line));
      complain(null, pad.element, result);
      result.replaceChildren(lines.pop());
      reasons.replaceChildren(...lines);
    } catch (error) {
      pad.fill({});
      reasons.replaceChildren();
      complain(error, pad.element, result);
    }
  }

  const warning = remember(form, "score-pad");
  form.addEventListener("input", workOut);
  workOut();
  return make("div", {}, warning, form, reasons, foot);
}
