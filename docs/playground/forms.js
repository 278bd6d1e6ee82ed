// The parts that the forms share. All their choices come from the engine's menu.

import { errorMessage, link, make } from "./dom.js";
import { onOtherTabWrite, store, stored } from "./storage.js";

export function labelled(text, control) {
  return make("label", { className: "pg-field" }, make("span", {}, text), control);
}

/** Return a drop-down list. The `choices` are [value, text] pairs. */
export function select(choices, value = choices[0][0]) {
  const options = choices.map(([each, text]) => new Option(text, each, false, each === value));
  return make("select", {}, ...options);
}

/** Return a labelled checkbox or, if `properties` says so, a radio button. */
export function checkbox(text, properties = {}) {
  const input = make("input", { type: "checkbox", ...properties });
  return { input, element: make("label", { className: "pg-checkbox" }, input, make("span", {}, text)) };
}

export function nameInput(game, seat, value = "") {
  const usual = game.names[seat];
  const name = `${game.name}/name-${seat}`;
  return make("input", { type: "text", name, value, maxLength: 40, placeholder: usual, ariaLabel: `Name for ${usual}` });
}

export function seatRow(game, seat, given, bot) {
  const name = nameInput(game, seat, given);
  const bots = Object.keys(game.bots).map((each) => [each, `Bot: ${each}`]);
  const who = select([["", "A person"], ...bots], bot);
  Object.assign(who, { name: `${game.name}/who-${seat}`, ariaLabel: `Who plays ${game.names[seat]}` });
  return { element: make("div", { className: "pg-seat" }, name, who), name, who };
}

export function seatsIn(rows) {
  return { names: rows.map(({ name }) => name.value), bots: rows.map(({ who }) => who.value) };
}

let errorCount = 0;

/** Show an error in `host`, and mark the input in `fields` that it is about. Null clears both. */
export function showFormError(error, fields, host) {
  const message = error ? Object.assign(errorMessage(error.message), { id: `pg-error-${errorCount++}` }) : "";
  host.replaceChildren(message);
  for (const input of fields.querySelectorAll("input[name]")) {
    const isAtFault = input.name.endsWith(`/${error?.field}`);
    input.ariaInvalid = isAtFault ? "true" : null;
    if (isAtFault) input.setAttribute("aria-describedby", message.id);
    else input.removeAttribute("aria-describedby");
  }
}

/** Build radio buttons for each ruling's readings. `named` adds the names that records use. */
export function rulingFields(game, rulings = game.rulings, { named = false } = {}) {
  const groups = rulings.map(({ name, question, readings }) => {
    const options = Object.entries(readings).map(([value, meaning], n) => {
      const words = make("span", {}, meaning, " ", named && make("code", {}, value), n ? "" : " (default)");
      return checkbox(words, { type: "radio", name: `${game.name}/${name}`, value, checked: n === 0 }).element;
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

/** Build the fields for the number of players and the variant, and show a row for each player. */
export function playerCountFields(game, defaultCount, rowFor) {
  const count = select(game.players.map((n) => [n, n]), defaultCount);
  count.name = `${game.name}/players`;
  const variant = checkbox("Two colours each", { name: `${game.name}/two-colors` });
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

/** Build a choice of game with a form for each. A hidden form keeps what was typed in it. */
export function formPerGame(menu, formFor) {
  const forms = menu.games.map(formFor);
  const choices = menu.games.map(({ name, title }, n) =>
    checkbox(title, { type: "radio", name: "game", value: name, checked: n === 0 }));
  const current = () => forms[choices.findIndex(({ input }) => input.checked)];
  const row = make("div", { className: "pg-games", role: "radiogroup", ariaLabel: "Game" },
    ...choices.map(({ element }) => element));
  row.oninput = () => forms.forEach((form) => (form.element.hidden = form !== current()));
  row.oninput();
  return { element: make("div", {}, row, ...forms.map(({ element }) => element)), current };
}

const namedFields = (form) => [...form.querySelectorAll("[name]")];

function valuesOf(form) {
  const chosen = namedFields(form).filter((field) => field.type !== "radio" || field.checked);
  return Object.fromEntries(chosen.map((field) =>
    [field.name, field.type === "checkbox" ? field.checked : field.value]));
}

/** Give a field a value, unless the field cannot hold it. Return true if the field changed. */
function setValue(field, value) {
  if (field.type === "checkbox") {
    if (typeof value !== "boolean" || value === field.checked) return false;
    field.checked = value;
  } else if (field.type === "radio") {
    if (value !== field.value || field.checked) return false;
    field.checked = true;
  } else {
    const isOffered = !field.options || [...field.options].some((option) => option.value === value);
    if (typeof value !== "string" || value === field.value || !isOffered) return false;
    field.value = value;
  }
  return true;
}

/**
 * Keep a form's named fields across tabs and visits, and fill them in now.
 * Return a warning that shows while the browser cannot store them.
 */
export function remember(form, name) {
  const key = `/form/${name}`;
  const warning = make("p", { className: "pg-hint", hidden: true },
    "The browser's storage is full or off. Closing this tab loses what you have typed here.");
  let filling = false;

  function fill() {
    const values = stored(key) ?? {};
    const changed = namedFields(form).filter((field) => setValue(field, values[field.name]));
    filling = true;
    for (const field of changed) field.dispatchEvent(new Event("input", { bubbles: true }));
    filling = false;
  }

  form.addEventListener("input", () => {
    if (!filling) warning.hidden = store(key, valuesOf(form));
  });
  onOtherTabWrite(fill);
  fill();
  return warning;
}
