// Fetches the worked examples, keeps the reader's place in them, and shows what a link points to.
"use strict";
window.RainforestGames = {};
(() => {
  const root = new URL("..", document.currentScript.src).href;
  const hosts = [...document.querySelectorAll("[data-game]")];
  const loads = new Map();

  // The page's entry in the history has the place in each game on show, by its number on the page.
  const saved = history.state?.examples;
  const places = { ...saved?.places };
  let saving;

  function save(clicked) {
    const number = hosts.findIndex((host) => host.contains(clicked));
    const last = number < 0 ? null : { number, top: hosts[number].getBoundingClientRect().top };
    const onShow = Object.entries(places).filter(([n]) => !hosts[n].closest("details:not([open])"));
    clearTimeout(saving);
    history.replaceState({ ...history.state, examples: { places: Object.fromEntries(onShow), last } }, "");
  }
  if (hosts.length) addEventListener("click", (event) => save(event.target), true);

  function mount(host) {
    const id = host.dataset.game;
    const number = hosts.indexOf(host);
    function remember(place) {
      const moved = number in places;
      places[number] = place;
      if (!moved) return;
      clearTimeout(saving); // a browser allows only so many saves a second
      saving = setTimeout(() => save(host), 300);
    }
    const playOn = (scene) => location.assign(`${root}playground.html?${new URLSearchParams({ example: id, scene })}`);
    RainforestStepper.mount(host, RainforestGames[id], { rules: root, place: places[number], remember, playOn });
  }

  function load(host) {
    if (loads.has(host)) return loads.get(host);
    const script = document.createElement("script");
    script.src = `${root}assets/games/${host.dataset.game}.js`;
    const fetched = new Promise((onload, onerror) => document.head.append(Object.assign(script, { onload, onerror })));
    const failed = () => (host.textContent = "This game could not be loaded. Reload the page to try again.");
    loads.set(host, fetched.then(() => mount(host), failed));
    return loads.get(host);
  }

  // The theme unfolds everything to print it, which is no reason to fetch every game.
  let printing = false;
  addEventListener("beforeprint", () => (printing = true));
  addEventListener("afterprint", () => (printing = false));

  const target = () => document.getElementById(decodeURIComponent(location.hash.slice(1)));
  function showTarget() {
    // A section that has moved leaves a link with its old anchor: [](new.md#anchor){ #old .moved }
    if (target()?.matches("a.moved")) location.replace(target().href);
    if (target() instanceof HTMLDetailsElement) target().open = true;
  }
  addEventListener("hashchange", showTarget);
  showTarget();

  for (const [number, host] of hosts.entries()) {
    const fold = host.closest("details");
    if (fold && number in places) fold.open = true;
    fold?.addEventListener("toggle", () => fold.open && !printing && load(host));
    if (!fold || fold.open) load(host);
  }

  // Games and tables change height as they arrive, so the place is found again once they all have.
  let readerMoved = false;
  for (const type of ["wheel", "touchmove", "pointerdown", "keydown"]) {
    addEventListener(type, () => (readerMoved = true), { once: true, passive: true });
  }
  addEventListener("load", async () => {
    await Promise.all(loads.values());
    await new Promise(requestAnimationFrame);
    if (readerMoved) return;
    if (saved?.last) scrollBy(0, hosts[saved.last.number].getBoundingClientRect().top - saved.last.top);
    else if (performance.getEntriesByType("navigation")[0]?.type === "navigate") target()?.scrollIntoView();
  });

  for (const button of document.querySelectorAll("[data-print]")) {
    Object.assign(button, { hidden: false, onclick: () => print() });
  }
})();
