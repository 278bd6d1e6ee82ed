// The score pad, for a game that was played on a real table. It is worked out as you type.

import { fold, make, problem, sentence, sign } from "./dom.js";
import { labelled, nameBox, perGame, rulingFields, seating, tick } from "./fields.js";

function countBox(menu) {
  const limits = { min: 0, max: menu.most, placeholder: "0" };
  return make("input", { type: "number", inputMode: "numeric", ...limits });
}

const count = (box) => (box.validity.badInput ? "not a number" : Number(box.value));

function pileFields(menu, title) {
  const boxes = Object.keys(menu.species).map((species) => [species, countBox(menu)]);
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

function playerCard(seat, ...fields) {
  const name = nameBox(seat);
  const total = make("b", { className: "pg-total" });
  const element = make("div", { className: "pg-card", role: "group", ariaLabel: `Player ${seat}` },
    make("div", { className: "pg-seat" }, name, total), ...fields);
  return { element, name, total };
}

const PADS = {
  "costa-rica": (menu) => ({
    row(seat) {
      const piles = ["First colour", "Second colour"].map((title) => pileFields(menu, title));
      return { ...playerCard(seat, ...piles.map(({ element }) => element)), piles };
    },
    read({ rows, twoColors }) {
      for (const { piles } of rows) piles[1].element.hidden = piles[0].heading.hidden = !twoColors;
      const piles = rows.map((row) => row.piles.slice(0, twoColors ? 2 : 1).map((pile) => pile.read()));
      return { piles, two_colors: twoColors };
    },
    hint: "Count animals, not tiles.",
  }),
  tropico(menu) {
    const empty = tick("The draw pile is empty");
    return {
      row(seat) {
        const cards = countBox(menu);
        return { ...playerCard(seat, labelled("Cards won", cards)), cards };
      },
      read: ({ rows }) => ({ cards: rows.map((row) => count(row.cards)), pile_is_empty: empty.input.checked }),
      field: empty.element,
    };
  },
};

function gamePad(menu, game) {
  const pad = PADS[game.name](menu);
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

export function scorePanel(ask, menu) {
  const pads = perGame(menu, (game) => gamePad(menu, game));
  const result = make("div", { className: "pg-result", role: "status" });
  const reasons = make("div");
  const panel = make("div", {}, pads.element, reasons, result);

  panel.oninput = async () => {
    const pad = pads.current();
    const request = pad.read();
    const isBlank = ![...pad.element.querySelectorAll("[type=number]")]
      .some((box) => box.value || box.validity.badInput);
    try {
      const scored = await ask(pad.command, request);
      const waits = isBlank && !request.pile_is_empty;
      pad.fill(waits ? {} : scored);
      const lines = waits ? ["Fill in the counts to see who wins."] : scored.lines.map((line) => sentence(line));
      result.replaceChildren(lines.pop());
      reasons.replaceChildren(...lines);
    } catch (error) {
      pad.fill({});
      reasons.replaceChildren();
      result.replaceChildren(problem(error));
    }
  };
  panel.oninput();
  return panel;
}
