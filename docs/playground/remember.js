// Keeps what is typed and chosen in a form across tabs and visits. A field goes by its name.

import { make } from "./dom.js";
import { lasting, thisTab, whenOthersWrite } from "./store.js";

const fieldsOf = (form) => [...form.querySelectorAll("[name]")];

function valuesOf(form) {
  const chosen = fieldsOf(form).filter((field) => field.type !== "radio" || field.checked);
  return Object.fromEntries(chosen.map((field) =>
    [field.name, field.type === "checkbox" ? field.checked : field.value]));
}

/** A value that a field cannot have is passed over. Says whether the field changed. */
function put(field, value) {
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

/** Fills the form in, as if by typing. Returns a warning that shows while it cannot be kept. */
export function remember(form, name) {
  const key = `/form/${name}`;
  const warning = make("p", { className: "pg-hint", hidden: true },
    "This browser's storage is full or switched off, so this will be gone when the tab is closed.");
  let filling = false;

  function fill() {
    const kept = thisTab.read(key) ?? lasting.read(key) ?? {};
    const changed = fieldsOf(form).filter((field) => put(field, kept[field.name]));
    filling = true;
    for (const field of changed) field.dispatchEvent(new Event("input", { bubbles: true }));
    filling = false;
  }

  form.addEventListener("input", () => {
    if (filling) return;
    const values = valuesOf(form);
    warning.hidden = lasting.write(key, values);
    if (warning.hidden) thisTab.remove(key);
    else thisTab.write(key, values);
  });
  // What could not be kept is newer than anything that storage has.
  whenOthersWrite(() => warning.hidden && fill());
  fill();
  return warning;
}
