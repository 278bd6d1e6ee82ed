// Making elements. Text always goes in as text; only the engine's own pictures go in as markup.

export function make(tag, properties = {}, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children.filter((child) => child || child === 0));
  return element;
}

export function button(text, onclick, className = "") {
  return make("button", { type: "button", className, onclick }, text);
}

/** A small picture around the origin, from the engine's drawings. */
export function sign(markup, radius) {
  const box = `${-radius} ${-radius} ${2 * radius} ${2 * radius}`;
  const innerHTML = `<svg viewBox="${box}">${markup}</svg>`;
  return make("span", { className: "pg-sign", ariaHidden: "true", innerHTML });
}

/** It opens in another tab, since coming back to this one would start the engine again. */
export function link(href, text) {
  return make("a", { href, target: "_blank" }, text);
}

export function ruleLink(clause, text) {
  return make("small", {}, link(`${clause.split(".")[0]}/rules.html#${clause}`, text));
}

export function sentence({ text, clause }, tag = "p") {
  return make(tag, {}, text, " ", ruleLink(clause, "Why?"));
}

export function fold(summary, ...children) {
  return make("details", {}, make("summary", {}, summary), ...children);
}

export function problem(error) {
  const text = error.message.replace(/^./, (letter) => letter.toUpperCase());
  return make("p", { className: "pg-problem", role: "alert" }, text);
}

/** Asks a question, and resolves to whether the answer is `yes`. The keys start on the safe one. */
export function agreed(question, yes, no) {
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
