// The search box in the header, and its results. All else is fetched when somebody first uses it.
"use strict";
(() => {
  const root = new URL("../..", document.currentScript.src).href;
  const game = location.href.slice(root.length).split("/")[0];
  const SCRIPTS = ["minisearch/minisearch-7.2.0.js", "language.js", "ranking.js", "index.js"];
  const AT_FIRST = { rules: 5, pages: 4 };
  const MOST = 20;
  const WEAK = "No rule is a good match. The rules may not cover this, or other words may find it.";
  const NOTHING = "Nothing was found. The rules may not cover this, or other words may find it.";

  function make(tag, properties, ...children) {
    const element = Object.assign(document.createElement(tag), properties);
    element.append(...children);
    return element;
  }

  const input = make("input", {
    type: "search", name: "q", placeholder: "Ask about a rule", ariaLabel: "Search", autocomplete: "off",
  });
  const status = make("p", { className: "ask-status", role: "status" });
  const results = make("div", {});
  const panel = make("div", { className: "ask-results", hidden: true, tabIndex: -1 }, status, results);
  const form = make("form", { className: "ask", role: "search" }, input, panel);
  document.querySelector(".md-header__title").after(form);

  // They are scripts, since a page read from a folder cannot fetch JSON.
  const fetched = (name) => new Promise((onload, onerror) =>
    document.head.append(make("script", { src: `${root}assets/search/${name}`, onload, onerror })));
  let loading;
  function ranking() {
    loading ??= Promise.all(SCRIPTS.map(fetched)).then(() => RainforestRanking(RainforestIndex), () => {
      loading = undefined; // so that the next key tries again
    });
    return loading;
  }

  function ruleItem({ id, rule, status }) {
    const name = id.split(".")[0];
    const label = make("span", { className: `status status-${status}` }, status);
    const about = make("small", {}, `${RainforestIndex.games[name]} `, label);
    return make("li", {}, make("a", { href: `${root}${name}/rules.html#${id}` }, rule, about));
  }

  function pageItem({ address, title, page }) {
    return make("li", {}, make("a", { href: root + address }, title, make("small", {}, page === title ? "" : page)));
  }

  function section(kind, heading, found, item) {
    if (!found.length) return [];
    const list = make("ol", { className: `ask-${kind}` }, ...found.slice(0, AT_FIRST[kind]).map(item));
    const rest = found.slice(AT_FIRST[kind], MOST).map(item);
    const more = make("button", { type: "button" }, `More ${kind}`);
    more.onclick = () => {
      list.append(...rest);
      rest[0].firstChild.focus();
      more.remove();
    };
    return [make("h2", {}, heading), list, ...(rest.length ? [more] : [])];
  }

  async function show() {
    panel.hidden = !input.value.trim();
    if (!panel.dataset.question) status.textContent = "Looking…";
    const search = await ranking();
    if (!search) {
      status.textContent = "The search could not be loaded. Check your connection, and type again.";
      return;
    }
    const question = input.value;
    const [{ rules, isWeak }, pages] = [search.findRules(question, game), search.findPages(question)];
    const warns = isWeak && rules.length > 0;
    status.textContent = warns ? WEAK : rules.length || pages.length ? "" : NOTHING;
    status.classList.toggle("ask-weak", warns);
    results.replaceChildren(
      ...section("rules", warns ? "The nearest rules" : "Rules", rules, ruleItem),
      ...section("pages", "Other pages", pages, pageItem));
    panel.dataset.question = question;
    panel.scrollTop = 0;
  }

  // The address holds the question, so that it can be shared and Back returns to its results.
  function keepInAddress(question) {
    const address = new URL(location);
    if (question) address.searchParams.set("q", question);
    else address.searchParams.delete("q");
    history.replaceState(history.state, "", address);
  }

  function close() {
    if (!panel.hidden) keepInAddress("");
    panel.hidden = true;
  }

  input.oninput = show;
  input.onfocus = () => panel.hidden && show();
  input.onclick = input.onfocus;
  form.onsubmit = async (event) => {
    event.preventDefault();
    keepInAddress(input.value);
    await show();
    results.querySelector("a")?.focus(); // which also puts a phone's keyboard away
  };
  results.onclick = (event) => {
    if (!event.target.closest("a")) return;
    keepInAddress(input.value);
    panel.hidden = true;
  };
  form.onkeydown = (event) => {
    const stops = [input, ...results.querySelectorAll("a, button")];
    const move = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (move) {
      stops[stops.indexOf(document.activeElement) + move]?.focus();
    } else if (event.key === "Escape") {
      input.focus();
      close();
    } else {
      return;
    }
    event.preventDefault();
  };
  for (const type of ["pointerdown", "focusin"]) {
    addEventListener(type, (event) => event.target instanceof Node && !form.contains(event.target) && close());
  }
  addEventListener("keydown", (event) => {
    if (event.key !== "/" || event.ctrlKey || event.metaKey || event.target.matches("input, textarea, select")) return;
    event.preventDefault();
    input.focus();
  });
  addEventListener("pageshow", () => {
    const question = new URL(location).searchParams.get("q");
    if (!question) return;
    input.value = question;
    show();
  });
})();
