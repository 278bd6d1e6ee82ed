// Tabs that the address can name, as in playground.html#score.

import { button, make } from "./dom.js";

export function tabs(entries) {
  const heads = entries.map(({ id, title, panel }) => {
    const head = Object.assign(button(title, () => show(id)), { id: `pg-tab-${id}`, role: "tab" });
    Object.assign(panel, { id: `pg-${id}`, role: "tabpanel" });
    head.setAttribute("aria-controls", panel.id);
    panel.setAttribute("aria-labelledby", head.id);
    return head;
  });

  function select(chosen) {
    entries.forEach(({ panel }, n) => {
      panel.hidden = n !== chosen;
      Object.assign(heads[n], { ariaSelected: String(n === chosen), tabIndex: n === chosen ? 0 : -1 });
    });
  }

  function show(id) {
    history.replaceState(null, "", `#${id}`);
    follow();
  }

  function follow() {
    const named = entries.findIndex(({ id }) => `#${id}` === location.hash);
    if (named >= 0) select(named);
  }

  const list = make("div", { className: "pg-tabs", role: "tablist" }, ...heads);
  list.onkeydown = (event) => {
    const step = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    if (!step) return;
    const head = heads.at((heads.indexOf(event.target) + step) % heads.length);
    head.click();
    head.focus();
  };
  addEventListener("hashchange", follow);
  select(0);
  follow();
  return { element: make("div", {}, list, ...entries.map(({ panel }) => panel)), show };
}
