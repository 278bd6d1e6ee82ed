// Fetches a worked example when it comes into view, and unfolds whatever a link points to.
"use strict";
window.RainforestGames = {};
(() => {
  const root = new URL("..", document.currentScript.src).href;
  const asked = new Set();

  // The theme unfolds everything to print it, which is no reason to fetch every game.
  let printing = false;
  addEventListener("beforeprint", () => (printing = true));
  addEventListener("afterprint", () => (printing = false));

  function load(host) {
    if (asked.has(host)) return;
    asked.add(host);
    const id = host.dataset.game;
    const script = document.createElement("script");
    script.src = `${root}assets/games/${id}.js`;
    script.onload = () => RainforestStepper.mount(host, RainforestGames[id], { rules: root });
    script.onerror = () => (host.textContent = "This game could not be loaded. Reload the page to try again.");
    document.head.append(script);
  }

  const watcher = new IntersectionObserver((entries) => {
    for (const entry of entries) if (entry.isIntersecting) load(entry.target);
  });
  for (const host of document.querySelectorAll("[data-game]")) {
    const fold = host.closest("details");
    if (fold) fold.addEventListener("toggle", () => fold.open && !printing && load(host));
    else watcher.observe(host);
  }

  function unfold() {
    const target = document.getElementById(decodeURIComponent(location.hash.slice(1)));
    if (target instanceof HTMLDetailsElement) target.open = true;
  }
  addEventListener("hashchange", unfold);
  unfold();
})();
