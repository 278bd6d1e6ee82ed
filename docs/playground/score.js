// The score pad, for a game that was played on a real table. The scores update as you type.

import { button, details, icon, make, sentence } from "./dom.js";
import {
  checkbox, formPerGame, labelled, nameInput, playerCountFields, remember, rulingFields, showFormError,
} from "./forms.js";

function countInput(menu, name) {
  const limits = { min: 0, max: menu.max_count, placeholder: "0" };
  return make("input", { type: "number", className: "pg-count", name, inputMode: "numeric", ...limits });
}

const count = (input) => (input.validity.badInput ? "not a number" : Number(input.value));

function pileFields(menu, title, nameOf) {
  const inputs = Object.keys(menu.species).map((species) => [species, countInput(menu, nameOf(species))]);
  const heading = make("p", { className: "pg-small" }, title);
  const sums = make("p", { className: "pg-small" });
  const fields = inputs.map(([species, input]) =>
    labelled(make("span", {}, icon(menu.species[species], 24), species), input));
  return {
    element: make("div", { role: "group", ariaLabel: title },
      heading, make("div", { className: "pg-counts" }, ...fields), sums),
    read: () => Object.fromEntries(inputs.map(([species, input]) => [species, count(input)])),
    heading,
    sums,
  };
}

function playerCard(game, seat, ...fields) {
  const name = nameInput(game, seat);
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
    const empty = checkbox("The draw pile is empty", { name: `${game.name}/empty`, className: "pg-count" });
    return {
      row(seat) {
        const cards = countInput(menu, `${game.name}/cards-${seat}`);
        return { ...playerCard(game, seat, labelled("Cards won", cards)), cards };
      },
      read: ({ rows }) => ({ cards: rows.map((row) => count(row.cards)), pile_is_empty: empty.input.checked }),
      field: empty.element,
    };
  },
};

function gamePad(menu, game) {
  const pad = PADS[game.name](menu, game);
  const seats = playerCountFields(game, 2, pad.row);
  const rulings = rulingFields(game, game.rulings.filter((ruling) => ruling.scores));
  const element = make("div", {},
    make("div", { className: "pg-row" }, ...seats.fields, pad.field),
    pad.hint && make("p", { className: "pg-small" }, pad.hint),
    make("div", { className: "pg-cards" }, ...seats.rows.map((row) => row.element)),
    details("Rulings", rulings.element));

  function read() {
    const seated = seats.read();
    const names = seated.rows.map(({ name }) => name.value);
    return { names, rulings: rulings.read(), ...pad.read(seated) };
  }

  function fill({ scores = [], winners = [], sums = [] }) {
    seats.rows.forEach((row, seat) => {
      row.total.textContent = `${winners.includes(seat) ? "★ " : ""}${scores[seat] ?? ""}`;
      row.piles?.forEach((pile, n) => (pile.sums.textContent = sums[seat]?.[n] ?? ""));
    });
  }
  return { element, command: `score-${game.name}`, read, fill };
}

/** Return a button that clears the counts but not the names. It offers Undo until something is typed. */
function clearButton(form, currentPad) {
  let cleared = null;

  function press() {
    const inputs = [...currentPad().element.querySelectorAll(".pg-count")];
    const before = inputs.map(({ value, checked }) => ({ value, checked }));
    const undoing = cleared;
    inputs.forEach((input, n) => Object.assign(input, undoing?.[n] ?? { value: "", checked: false }));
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
  const pads = formPerGame(menu, (game) => gamePad(menu, game));
  const result = make("div", { role: "status" });
  const reasons = make("div");
  const form = make("form", { autocomplete: "off", onsubmit: (event) => event.preventDefault() }, pads.element);
  const foot = make("div", { className: "pg-result" }, result, clearButton(form, pads.current));

  async function updateScores() {
    const pad = pads.current();
    const request = pad.read();
    const isBlank = ![...pad.element.querySelectorAll("[type=number]")]
      .some((input) => input.value || input.validity.badInput);
    try {
      const scored = await ask(pad.command, request);
      const isEmpty = isBlank && !request.pile_is_empty;
      pad.fill(isEmpty ? {} : scored);
      const lines = isEmpty ? ["Fill in the counts to see who wins."] : scored.lines.map((line) => sentence(line));
      showFormError(null, pad.element, result);
      result.replaceChildren(lines.pop());
      reasons.replaceChildren(...lines);
    } catch (error) {
      pad.fill({});
      reasons.replaceChildren();
      showFormError(error, pad.element, result);
    }
  }

  const warning = remember(form, "score-pad");
  form.addEventListener("input", updateScores);
  updateScores();
  return make("div", {}, warning, form, reasons, foot);
}
