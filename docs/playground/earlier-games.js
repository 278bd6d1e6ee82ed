// The list "Earlier games", and the warning that shows when the browser cannot store a game.

import { button, confirm, make } from "./dom.js";
import {
  discard, isUnstored, onGamesChange, saveAllToFile, savedGames, saveToFile, unstoredKeys,
} from "./saved-games.js";

const DATE_FORMAT = new Intl.DateTimeFormat("en-GB", { dateStyle: "medium", timeStyle: "short" });

export function storageWarning() {
  const text = make("span");
  const element = make("p", { className: "pg-hint pg-unstored", role: "status" },
    text, button("Save all games", saveAllToFile));
  function refresh() {
    const count = unstoredKeys().length;
    const message = "The browser's storage is full or off. " +
      `Closing this tab loses ${count === 1 ? "1 game" : `${count} games`}.`;
    element.hidden = !count;
    if (text.textContent !== message) text.textContent = message;
  }
  onGamesChange(refresh);
  refresh();
  return element;
}

function describe({ over, at, game }) {
  const moves = game.record?.steps?.length ?? 0;
  const date = new Date(at);
  return [over ? "Finished" : "Unfinished", moves === 1 ? "1 move" : `${moves} moves`,
    isNaN(date) ? "date unknown" : DATE_FORMAT.format(date)].join(", ");
}

function gameCard(saved, onOpen) {
  const title = saved.entry?.title ?? "A damaged game";
  async function askToDiscard() {
    if (await confirm(`Discard this game (${title})? You cannot undo this.`, "Discard it", "Keep it")) {
      discard(saved);
    }
  }
  return make("div", { className: "pg-card", role: "group", ariaLabel: title },
    make("p", {}, make("b", {}, title), make("br"),
      make("small", {}, saved.entry && describe(saved.entry), isUnstored(saved) && ". Kept in this tab only.")),
    make("div", { className: "pg-row" },
      saved.entry && button(saved.entry.over ? "Look at it" : "Go on with it", () => onOpen(saved)),
      button("Save", () => saveToFile(saved)), button("Discard", askToDiscard)));
}

/** List the saved games, apart from the one whose key `currentKey()` returns. */
export function earlierGames(currentKey, onOpen) {
  const element = make("div", { className: "pg-earlier" });

  function refresh() {
    // Reading every game after every move would slow a game down.
    if (element.parentElement.hidden) return;
    const others = savedGames().filter(({ key }) => key !== currentKey());
    element.hidden = !others.length;
    element.replaceChildren(make("h2", {}, "Earlier games"),
      button("Save all games", saveAllToFile), ...others.map((saved) => gameCard(saved, onOpen)));
  }

  // A file of many games is added in one go, and the list is drawn once afterwards.
  let timer;
  onGamesChange(() => {
    clearTimeout(timer);
    timer = setTimeout(refresh);
  });
  return { element, refresh };
}
