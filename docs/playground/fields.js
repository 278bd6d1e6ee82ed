// The parts that the forms share. All their choices come from the engine's menu.

import { link, make, problem } from "./dom.js";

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

export function nameBox(game, seat, value = "") {
  const usual = game.names[seat];
  const name = `${game.name}/name-${seat}`;
  return make("input", { type: "text", name, value, maxLength: 40, placeholder: usual, ariaLabel: `Name for ${usual}` });
}

export function seatRow(game, seat, given, bot) {
  const name = nameBox(game, seat, given);
  const bots = Object.keys(game.bots).map((each) => [each, `Bot: ${each}`]);
  const who = select([["", "A person"], ...bots], bot);
  Object.assign(who, { name: `${game.name}/who-${seat}`, ariaLabel: `Who plays ${game.names[seat]}` });
  return { element: make("div", { className: "pg-seat" }, name, who), name, who };
}

export function seatsIn(rows) {
  return { names: rows.map(({ name }) => name.value), bots: rows.map(({ who }) => who.value) };
}

let complaints = 0;

/** Tell an error in `host`, and mark the one of the `fields` that it is about. Null clears both. */
export function complain(error, fields, host) {
  const told = error ? Object.assign(problem(error), { id: `pg-complaint-${complaints++}` }) : "";
  host.replaceChildren(told);
  for (const box of fields.querySelectorAll("input[name]")) {
    const isMeant = box.name.endsWith(`/${error?.box}`);
    box.ariaInvalid = isMeant ? "true" : null;
    if (isMeant) box.setAttribute("aria-describedby", told.id);
    else box.removeAttribute("aria-describedby");
  }
}

/** `read()` gives the reading chosen for each ruling. `named` adds the names that records use. */
export function rulingFields(game, rulings = game.rulings, { named = false } = {}) {
  const groups = rulings.map(({ name, question, readings }) => {
    const options = Object.entries(readings).map(([value, meaning], n) => {
      const words = make("span", {}, meaning, " ", named && make("code", {}, value), n ? "" : " (our reading)");
      return tick(words, { type: "radio", name: `${game.name}/${name}`, value, checked: n === 0 }).element;
    });
    const why = make("small", {}, link(`${game.name}/rulings.html#${name}`, named ? name : "Why?"));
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
  count.name = `${game.name}/players`;
  const variant = tick("Two colours each", { name: `${game.name}/two-colors` });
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
  const choices = menu.games.map(({ name, title }, n) =>
    tick(title, { type: "radio", name: "game", value: name, checked: n === 0 }));
  const current = () => forms[choices.findIndex(({ input }) => input.checked)];
  const row = make("div", { className: "pg-games", role: "radiogroup", ariaLabel: "Game" },
    ...choices.map(({ element }) => element));
  row.oninput = () => forms.forEach((form) => (form.element.hidden = form !== current()));
  row.oninput();
  return { element: make("div", {}, row, ...forms.map(({ element }) => element)), current };
}
