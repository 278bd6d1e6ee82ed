// The form that sets up a game.

import { fold, make, problem } from "./dom.js";
import { labelled, nameBox, perGame, rulingFields, seating, select } from "./fields.js";

function seatRow(game, seat) {
  const name = nameBox(seat);
  const bots = Object.keys(game.bots).map((bot) => [bot, `Bot: ${bot}`]);
  const who = select([["", "A person"], ...bots], seat ? game.usual_bot : "");
  who.ariaLabel = `Who plays seat ${seat}`;
  who.oninput = () => (name.placeholder = `${who.value ? "Bot" : "Player"} ${seat}`);
  who.oninput();
  return { element: make("div", { className: "pg-seat" }, name, who), name, who };
}

function gameForm(game) {
  const seats = seating(game, 3, (seat) => seatRow(game, seat));
  const rulings = rulingFields(game);
  const tempers = Object.entries(game.bots).map(([name, temper]) =>
    make("li", {}, make("b", {}, name), ": ", temper));
  const element = make("div", {},
    make("div", { className: "pg-row" }, ...seats.fields),
    ...seats.rows.map((row) => row.element),
    fold("Rulings", rulings.element),
    fold("How the bots play", make("ul", {}, ...tempers)));

  function read() {
    const { rows, twoColors } = seats.read();
    return {
      game: game.name,
      names: rows.map(({ name }) => name.value),
      bots: rows.map(({ who }) => who.value),
      options: { rulings: rulings.read(), ...(twoColors && { two_colors: true }) },
    };
  }
  return { element, read };
}

/** `onStart` is given the request. If it throws, the form says why. */
export function newGameForm(menu, onStart, backButton) {
  const games = perGame(menu, gameForm);
  const seed = make("input", { type: "number", min: 0, max: 1e9, placeholder: "any" });
  const trouble = make("div");
  const form = make("form", { className: "pg-form" },
    games.element,
    make("div", { className: "pg-row" },
      labelled("Deal number", seed), make("button", { className: "pg-main" }, "Start"), backButton),
    trouble);
  form.onsubmit = async (event) => {
    event.preventDefault();
    trouble.replaceChildren();
    const request = { ...games.current().read(), seed: seed.value ? seed.valueAsNumber : null };
    await onStart(request).catch((error) => trouble.replaceChildren(problem(error)));
  };
  return form;
}
