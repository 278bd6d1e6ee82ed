// Presses something legal until the game ends. Going through Playwright for each press is slower.
async () => {
  const game = document.querySelector(".pg-game");
  const find = (selector) => game.querySelector(selector);
  const updates = [];

  /** Whether all of it is on the screen, with nothing over it and nothing cut off. */
  function isInView(element) {
    const { top, bottom, left, right } = element.getBoundingClientRect();
    // While the playground takes no press, it lies over its own parts.
    const onTop = (y) => document.elementsFromPoint((left + right) / 2, y).find(({ id }) => id !== "pg");
    return [top + 2, bottom - 2].every((y) => element.contains(onTop(y)));
  }

  function note() {
    const newest = find(".pg-newest");
    const targets = game.querySelectorAll(".pg-marked, .pg-controls .pg-buttons button");
    const parts = [newest, find(".pg-prompt"), ...targets].filter((part) => part.textContent || part.dataset.cell);
    updates.push({ news: newest.textContent, inView: parts.every(isInView) });
  }

  function press() {
    const answers = game.querySelectorAll(".pg-controls [aria-pressed]");
    const seal = find(".pg-seal [aria-disabled=false]");
    const buttons = [...game.querySelectorAll(".pg-controls .pg-main:not(.pg-seal *)")];
    const choices = answers.length ? answers : buttons.length ? buttons : game.querySelectorAll(".pg-marked");
    // A handler is called as it stands, since a press so soon after the last would not count.
    (seal ?? choices[(updates.length ** 2 >> 3) % choices.length]).onclick();
  }

  while (game.dataset.over !== "true") {
    const updated = new Promise((resolve) => {
      new MutationObserver((_, observer) => resolve(observer.disconnect()))
        .observe(game, { attributeFilter: ["aria-busy"] });
    });
    if (game.ariaBusy === "false") press();
    await updated;
    if (find(".pg-problem")) throw new Error(find(".pg-problem").textContent);
    if (updates.length > 5000) throw new Error("the game is stuck");
    if (game.ariaBusy === "false") note();
  }
  return updates;
}
