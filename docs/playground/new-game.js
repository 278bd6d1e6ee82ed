// The form that sets up a game.

import { fold, make } from "./dom.js";
import { complain, labelled, perGame, rulingFields, seating, seatRow, seatsIn } from "./fields.js";
import { remember } from "./remember.js";

function gameForm(game) {
  const seats = seating(game, 3, (seat) => seatRow(game, seat, "", seat ? game.usual_bot : ""));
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
    const options = { rulings: rulings.read(), ...(twoColors && { two_colors: true }) };
    return { game: game.name, ...seatsIn(rows), options };
  }
  return { element, read };
}

/** `onStart` is given the request. If it throws, the form says why. */
export function newGameForm(menu, onStart) {
  const games = perGame(menu, gameForm);
  // It has no name and so is not remembered, or every game would have the same deal.
  const seed = make("input", { type: "number", min: 0, max: 1e9, placeholder: "any" });
  const trouble = make("div");
  const form = make("form", { autocomplete: "off" },
    games.element,
    make("div", { className: "pg-row" },
      labelled("Deal number", seed), make("button", { className: "pg-main" }, "Start")),
    trouble);
  form.onsubmit = async (event) => {
    event.preventDefault();
    const { element, read } = games.current();
    complain(null, element, trouble);
    const request = { ...read(), seed: seed.value ? seed.valueAsNumber : null };
    await onStart(request).catch((error) => complain(error, element, trouble));
  };
  remember(form, "new-game");
  return form;
}
