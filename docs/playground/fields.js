// The parts that the forms share. All their choices come from the engine's menu.

import { link, make } from "./dom.js";

export function labelled(text, control) {
  return make("label", { className: "pg-field" }, make("span", {}, text), control);
}

/** `choices` are [value, text] pairs. */
export function select(choices, value = choices[0][0]) {
  const options = choices.map(([each, text]) => new Option(text, each, false, each === value));
  return make("select", {}, ...options);
}

export function tick(text, properties = {}) {
  const input = make("input", { type: "checkbox", ...properties });
  return { input, element: make("label", { className: "pg-tick" }, input, make("span", {}, text)) };
}

export function nameBox(seat) {
  const ariaLabel = `Name of player ${seat}`;
  return make("input", { type: "text", maxLength: 40, placeholder: `Player ${seat}`, ariaLabel });
}

let radioGroups = 0;

/** `read()` gives the reading chosen for each of these rulings. */
export function rulingFields(game, rulings = game.rulings) {
  const groups = rulings.map(({ name, question, readings }) => {
    const group = `pg-ruling-${radioGroups++}`;
    const options = Object.entries(readings).map(([value, meaning], n) => {
      const words = make("span", {}, meaning, " ", make("code", {}, value), n ? "" : " (default)");
      return tick(words, { type: "radio", name: group, value, checked: n === 0 }).element;
    });
    const why = make("small", {}, link(`${game.name}/rulings.html#${name}`, name));
    return make("fieldset", {}, make("legend", {}, question, " ", why), ...options);
  });
  const chosen = (n) => groups[n].querySelector(":checked").value;
  return {
    element: make("div", {}, ...groups),
    read: () => Object.fromEntries(rulings.map(({ name }, n) => [name, chosen(n)])),
  };
}

/** The number of players and the variant, with one row on show for each player. */
export function seating(game, usualCount, rowFor) {
  const count = select(game.players.map((n) => [n, n]), usualCount);
  const variant = tick("Two colours each");
  const rows = Array.from({ length: game.players.at(-1) }, (_, seat) => rowFor(seat));
  const read = () => ({
    rows: rows.slice(0, Number(count.value)),
    twoColors: !variant.element.hidden && variant.input.checked,
  });
  count.oninput = () => {
    variant.element.hidden = Number(count.value) !== game.two_colors;
    rows.forEach((row, seat) => (row.element.hidden = seat >= Number(count.value)));
  };
  count.oninput();
  return { fields: [labelled("Players", count), variant.element], rows, read };
}

/** A choice of game, with a form for each. What is typed in one is kept while another is shown. */
export function perGame(menu, formFor) {
  const forms = menu.games.map(formFor);
  const group = `pg-game-${radioGroups++}`;
  const choices = menu.games.map(({ title }, n) =>
    tick(title, { type: "radio", name: group, checked: n === 0 }));
  const current = () => forms[choices.findIndex(({ input }) => input.checked)];
  const row = make("div", { className: "pg-games", role: "radiogroup", ariaLabel: "Game" },
    ...choices.map(({ element }) => element));
  row.oninput = () => forms.forEach((form) => (form.element.hidden = form !== current()));
  row.oninput();
  return { element: make("div", {}, row, ...forms.map(({ element }) => element)), current };
}
