// The forms that set up a game, and that change its players and settings while it is played.

import { details, make } from "./dom.js";
import {
  checkbox, formPerGame, labelled, playerCountFields, remember, rulingFields, seatRow, seatsIn, select,
  showFormError,
} from "./forms.js";

const PACES = [[1400, "Slow"], [600, "Steady"], [0, "At once"]];

function gameForm(game) {
  const seats = playerCountFields(game, 3, (seat) => seatRow(game, seat, "", seat ? game.default_bot : ""));
  const rulings = rulingFields(game);
  const bots = Object.entries(game.bots).map(([name, description]) =>
    make("li", {}, make("b", {}, name), ": ", description));
  const element = make("div", {},
    make("div", { className: "pg-row" }, ...seats.fields),
    ...seats.rows.map((row) => row.element),
    details("Rulings", rulings.element),
    details("How the bots play", make("ul", {}, ...bots)));

  function read() {
    const { rows, twoColors } = seats.read();
    const options = { rulings: rulings.read(), ...(twoColors && { two_colors: true }) };
    return { game: game.name, ...seatsIn(rows), options };
  }
  return { element, read };
}

/** Build the form for a new game. If `onStart(request)` throws, the form shows the error. */
export function newGameForm(menu, onStart) {
  const games = formPerGame(menu, gameForm);
  // This field has no name, so it is not remembered. Otherwise every game would have the same deal.
  const seed = make("input", { type: "number", min: 0, max: 1e9, placeholder: "any" });
  const errorHost = make("div");
  const form = make("form", { autocomplete: "off" },
    games.element,
    make("div", { className: "pg-row" },
      labelled("Deal number", seed), make("button", { className: "pg-main" }, "Start")),
    errorHost);
  form.onsubmit = async (event) => {
    event.preventDefault();
    const { element, read } = games.current();
    showFormError(null, element, errorHost);
    const request = { ...read(), seed: seed.value ? seed.valueAsNumber : null };
    await onStart(request).catch((error) => showFormError(error, element, errorHost));
  };
  remember(form, "new-game");
  return form;
}

export function settingsForm() {
  const pace = Object.assign(select(PACES, PACES[1][0]), { name: "pace" });
  const coordinates = checkbox("Show coordinates", { name: "coordinates" });
  const element = make("div", { className: "pg-row" }, labelled("Bots' pace", pace), coordinates.element);
  remember(element, "settings");
  return { element, pace: () => Number(pace.value), coordinates: () => coordinates.input.checked };
}

/** Build the form that renames a player or gives a seat to a bot. It shows errors from `onChange`. */
export function playersForm(onChange) {
  const seats = make("div");
  const errorHost = make("div");
  const form = make("form", { autocomplete: "off" },
    seats, make("div", { className: "pg-row" }, make("button", {}, "Change the players")), errorHost);
  const element = details("Players", form);
  let rows = [];
  let shown;

  form.onsubmit = async (event) => {
    event.preventDefault();
    try {
      await onChange(seatsIn(rows));
      showFormError(null, form, errorHost);
      element.open = false;
    } catch (error) {
      showFormError(error, form, errorHost);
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

export function rulingsList() {
  const list = make("div");
  const element = details("Rulings in force", list);
  function show(game, { rulings }) {
    const isDefault = game.rulings.every(({ name, readings }) => rulings[name] === Object.keys(readings)[0]);
    element.firstChild.textContent = `Rulings in force${isDefault ? "" : " (changed)"}`;
    list.replaceChildren(...game.rulings.map(({ name, question, readings }) =>
      make("p", {}, make("b", {}, question), " ", readings[rulings[name]])));
  }
  return { element, show };
}
