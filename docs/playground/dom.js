// Helpers for elements, dialogs and files.
// Text always goes in as text. Only the engine's own pictures go in as markup.

const MAX_MEGABYTES = 32;

export function make(tag, properties = {}, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children.filter((child) => child || child === 0));
  return element;
}

export function button(text, onclick, className = "") {
  return make("button", { type: "button", className, onclick }, text);
}

/** Return a small picture of one of the engine's drawings, which are centred on the origin. */
export function icon(markup, radius) {
  const viewBox = `${-radius} ${-radius} ${2 * radius} ${2 * radius}`;
  const innerHTML = `<svg viewBox="${viewBox}">${markup}</svg>`;
  return make("span", { className: "pg-icon", ariaHidden: "true", innerHTML });
}

/** Return a link that opens in a new tab, since coming back to this tab would restart the engine. */
export function link(href, text) {
  return make("a", { href, target: "_blank" }, text);
}

export function ruleLink(clause, text) {
  return make("small", {}, link(`${clause.split(".")[0]}/rules.html#${clause}`, text));
}

export function sentence({ text, clause }, tag = "p") {
  return make(tag, {}, text, " ", ruleLink(clause, "Why?"));
}

export function details(summary, ...children) {
  return make("details", {}, make("summary", {}, summary), ...children);
}

export function errorMessage(message) {
  const text = message.replace(/^./, (letter) => letter.toUpperCase());
  return make("p", { className: "pg-problem", role: "alert" }, text);
}

/** Ask a question, and resolve to true if the user presses `yes`. The focus starts on `no`. */
export function confirm(question, yes, no) {
  const refuse = Object.assign(button(no, () => dialog.close(), "pg-main"), { autofocus: true });
  const dialog = make("dialog", { ariaLabel: question },
    make("p", {}, question),
    make("div", { className: "pg-row" }, refuse, button(yes, () => dialog.close("yes"))));
  document.getElementById("pg").append(dialog);
  dialog.showModal();
  return new Promise((resolve) => {
    dialog.onclose = () => {
      dialog.remove();
      resolve(dialog.returnValue === "yes");
    };
  });
}

/** Return a hidden input. Clicking it asks for a file. */
export function filePicker(onFile) {
  const picker = make("input", { type: "file", hidden: true });
  picker.onchange = () => {
    if (picker.files.length) onFile(picker.files[0]);
    picker.value = ""; // so that the same file can be chosen again once it is corrected
  };
  return picker;
}

export function base64(file) {
  return new Promise((resolve, reject) => {
    if (file.size > MAX_MEGABYTES * 1e6) {
      throw new Error(`This file is over ${MAX_MEGABYTES} MB. Use 'rainforest check' for it.`);
    }
    const reader = new FileReader();
    reader.onload = () => resolve(reader.result.split("base64,")[1] ?? "");
    reader.onerror = () => reject(new Error(`${file.name} cannot be read. Is it a folder?`));
    reader.readAsDataURL(file);
  });
}

export function download(name, json) {
  const href = URL.createObjectURL(new Blob([json, "\n"], { type: "application/json" }));
  make("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
