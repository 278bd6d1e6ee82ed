// What stands under the game: its settings, its players and its rulings.

import { fold, make } from "./dom.js";
import { complain, labelled, seatRow, seatsIn, select, tick } from "./fields.js";
import { remember } from "./remember.js";

const PACES = [[1400, "Slow"], [600, "Steady"], [0, "At once"]];

export function settings() {
  const pace = Object.assign(select(PACES, PACES[1][0]), { name: "pace" });
  const coordinates = tick("Show coordinates", { name: "coordinates" });
  const element = make("div", { className: "pg-row" }, labelled("Bots' pace", pace), coordinates.element);
  remember(element, "settings");
  return { element, pace: () => Number(pace.value), coordinates: () => coordinates.input.checked };
}

/** Lets a player be renamed, or a bot take over from a person. If `onChange` throws, it says why. */
export function playersFold(onChange) {
  const seats = make("div");
  const trouble = make("div");
  const form = make("form", { autocomplete: "off" },
    seats, make("div", { className: "pg-row" }, make("button", {}, "Change the players")), trouble);
  const element = fold("Players", form);
  let rows = [];
  let shown;

  form.onsubmit = async (event) => {
    event.preventDefault();
    try {
      await onChange(seatsIn(rows));
      complain(null, form, trouble);
      element.open = false;
    } catch (error) {
      complain(error, form, trouble);
    }
  };

  function show(game, { names, bots }) {
    const seated = JSON.stringify([game.name, names, bots]);
    if (seated === shown) return; // A bot's move must not wipe what is being typed.
    shown = seated;
    rows = names.map((name, seat) => seatRow(game, seat, name, bots[seat]));
    seats.replaceChildren(...rows.map((row) => row.element));
  }
  return { element, show };
}

export function rulingsFold() {
  const list = make("div");
  function show(game, { rulings }) {
    list.replaceChildren(...game.rulings.map(({ name, question, readings }) =>
      make("p", {}, make("b", {}, question), " ", readings[rulings[name]])));
  }
  return { element: fold("Rulings in force", list), show };
}
