// The list of the other games that the browser has kept.

import { agreed, button, make } from "./dom.js";
import { download } from "./files.js";
import { isUnfinished, keptGames } from "./shelf.js";
import { lasting, whenOthersWrite } from "./store.js";

const WHEN = { dateStyle: "medium", timeStyle: "short" };

/** `current()` is the key of the game on the table, and `onOpen` is given another with its entry. */
export function earlierGames(current, onOpen) {
  const element = make("div", { className: "pg-earlier" });

  function row({ key, entry }) {
    async function discard() {
      if (entry?.over || await agreed("Discard this game for good?", "Discard it", "Keep it")) lasting.remove(key);
      refresh();
    }
    const save = () => download("game.json", JSON.stringify(entry?.game.record) ?? lasting.text(key));
    const about = entry && `${entry.over ? "Finished" : "Unfinished"}, ${new Date(entry.at).toLocaleString("en-GB", WHEN)}`;
    return make("div", { className: "pg-card", role: "group", ariaLabel: entry?.title ?? "A damaged game" },
      make("p", {}, make("b", {}, entry?.title ?? "A damaged game"), make("br"), make("small", {}, about)),
      make("div", { className: "pg-row" },
        entry && button(isUnfinished(entry) ? "Go on with it" : "Look at it", () => onOpen(key)),
        button("Save", save), button("Discard", discard)));
  }

  function refresh() {
    const others = keptGames().filter(({ key, entry }) => key !== current() && (!entry || entry.played));
    element.hidden = !others.length;
    element.replaceChildren(make("h2", {}, "Earlier games"), ...others.map(row));
  }

  whenOthersWrite(refresh);
  return { element, refresh };
}
