// The games that the browser keeps. Each has a key of its own, so that no tab overwrites another's.
//
// An entry is { game, title, over, played, at }. Only the engine reads `game`, its snapshot.
// `played` says whether it holds anybody's own moves, unlike a fresh deal or an untouched example.

import { lasting, thisTab } from "./store.js";

const GAMES = "/game/";
const OWN = "/own-game"; // { key, seen }, and the entry too if `lasting` would not take it
const RELEASED = ""; // where the first release kept a bare snapshot
const SPARE_GAMES = 5;

const newKey = () => GAMES + crypto.getRandomValues(new Uint32Array(2)).join("-");
const fingerprint = (entry) => JSON.stringify(entry?.game) ?? null;
const isEntry = (entry) => Boolean(entry?.game) && typeof entry.title === "string" && Number.isFinite(entry.at);

/** Whether it would be a loss. */
export const isUnfinished = (entry) => Boolean(entry?.played && !entry.over);

/** Every kept game, the latest first. One that is damaged has no `entry`. */
export function keptGames() {
  const found = lasting.keys(GAMES).map((key) => {
    const entry = lasting.read(key);
    return { key, entry: isEntry(entry) ? entry : null };
  });
  return found.sort((a, b) => (b.entry?.at ?? 0) - (a.entry?.at ?? 0));
}

/** Only the player discards an unfinished game, or a damaged one. */
function tidy(spare, except) {
  const done = keptGames().filter(({ key, entry }) => entry && !isUnfinished(entry) && key !== except);
  for (const { key } of done.slice(spare)) lasting.remove(key);
}

/** The place on the shelf of the game that this tab is playing. */
export class Place {
  entry = null;
  isKept = true;
  #seen = null; // the game as this tab last read or wrote it in `lasting`

  constructor(key = newKey(), entry = null) {
    this.key = key;
    this.entry = entry;
    this.#seen = fingerprint(entry);
  }

  /** Where to go on: this tab's game, or else the latest of any tab. */
  static last() {
    const released = thisTab.text(RELEASED);
    if (released) {
      const game = thisTab.read(RELEASED) ?? released;
      return new Place(newKey(), { game, title: "An earlier game", played: true, at: Date.now() });
    }
    const own = thisTab.read(OWN);
    if (isEntry(own?.entry) && String(own.key).startsWith(GAMES)) {
      const place = new Place(own.key, own.entry);
      place.#seen = own.seen;
      place.isKept = false;
      return place;
    }
    const games = keptGames();
    const found = games.find(({ key }) => key === own?.key) ?? games[0];
    return found && new Place(found.key, found.entry);
  }

  /** What another tab has made of this game since, if anything. */
  #newer() {
    const kept = lasting.read(this.key);
    return isEntry(kept) && fingerprint(kept) !== this.#seen ? kept : null;
  }

  /** Take over another tab's moves, unless that would drop some of our own. Says whether it did. */
  catchUp() {
    const newer = this.isKept && this.#newer();
    if (!newer) return false;
    this.entry = newer;
    this.#seen = fingerprint(newer);
    return true;
  }

  keep(entry) {
    const newer = this.#newer();
    // Two tabs have moved at once, and differently. Both games are kept.
    if (newer && fingerprint(newer) !== fingerprint(entry)) this.key = newKey();
    this.entry = { ...entry, at: Date.now() };
    this.isKept = lasting.write(this.key, this.entry);
    if (!this.isKept) {
      tidy(0, this.key);
      this.isKept = lasting.write(this.key, this.entry);
    }
    if (this.isKept) this.#seen = fingerprint(entry);
    const own = this.isKept ? { key: this.key } : { key: this.key, seen: this.#seen, entry: this.entry };
    if (thisTab.write(OWN, own) || this.isKept) thisTab.remove(RELEASED);
  }

  /** Make room for this game, which is new. */
  tidyAround() {
    tidy(SPARE_GAMES, this.key);
  }
}
