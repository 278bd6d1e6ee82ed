// The games that the browser keeps. Only `discard` deletes a game, and only the user calls for that.
//
// A saved game is { key, entry }. Each has a key of its own, so that no tab overwrites another's.
// An entry is { game, title, over, played, at }, or null if the stored text is damaged.
//   game     the engine's snapshot: { record, bots, seed, memory }
//   played   false for an untouched deal or example, which only its own tab remembers
//   at       when the game last changed
// A game that does not fit in the browser's storage waits in this tab's storage, as "unstored".

import { download } from "./dom.js";
import { allTabs, onOtherTabWrite, store, stored, storedText, thisTab } from "./storage.js";

const GAMES = "/game/";
const CURRENT = "/own-game"; // { key }, and the entry too while the game is untouched
const OLDEST_FORMAT = ""; // the key under which a tab once kept a bare snapshot

const changes = new EventTarget();
let isBackedUp = false; // whether every unstored game has been saved to a file since it changed

const newKey = () => GAMES + crypto.getRandomValues(new Uint32Array(2)).join("-");
const same = (one, other) => JSON.stringify(one) === JSON.stringify(other);
const validEntry = (entry) =>
  entry?.game && typeof entry.title === "string" && Number.isFinite(entry.at) ? entry : null;
const load = (key) => ({ key, entry: validEntry(stored(key)) });

export const unstoredKeys = () => thisTab.keys(GAMES);
export const isUnstored = ({ key }) => thisTab.has(key);

/** Call `listener` whenever this tab or another may have changed the saved games. */
export function onGamesChange(listener) {
  changes.addEventListener("change", listener);
}

function announceChange() {
  changes.dispatchEvent(new Event("change"));
}

/** Return every game in storage, latest first, and then the damaged ones. */
function loadAll() {
  const keys = new Set([...allTabs.keys(GAMES), ...unstoredKeys()]);
  return [...keys].map(load).sort((a, b) => (b.entry?.at ?? 0) - (a.entry?.at ?? 0));
}

/** Return the games to list. Version 0.1 also stored untouched deals, which are left out. */
export const savedGames = () => loadAll().filter(({ entry }) => !entry || entry.played);

/** Store an entry, and return the saved game. Its key is new if only this tab could keep it. */
function write(key, entry) {
  if (!store(key, entry)) {
    isBackedUp = false;
    if (allTabs.has(key)) {
      // The last version that did fit stays as it is, and this version becomes a game of its own.
      thisTab.remove(key);
      return write(newKey(), entry);
    }
  }
  announceChange();
  return { key, entry };
}

/** Try again to store the unstored games, in case there is room now. */
function retryUnstored() {
  for (const key of unstoredKeys()) {
    if (allTabs.write(allTabs.has(key) ? newKey() : key, thisTab.read(key))) thisTab.remove(key);
  }
  announceChange();
}

/** Return a saved game that is not stored yet, for `update` to fill in. */
export const newGame = () => ({ key: newKey(), entry: null });

/** Return the game as another tab has stored it since this tab last saw it, or else null. */
export function newerVersion({ key, entry }) {
  const theirs = validEntry(allTabs.read(key));
  return theirs?.played && !same(theirs.game, entry?.game) ? { key, entry: theirs } : null;
}

/** Return true if the game was played and has not been discarded, perhaps in another tab. */
export const isKept = ({ key, entry }) => Boolean(entry?.played) && storedText(key) !== null;

/**
 * Return the saved game with the engine's latest `state`, which is { game, title, over }.
 * The game is stored from the first change that `isMove` on.
 */
export function update(saved, state, isMove) {
  const { game, title, over } = saved.entry ?? {};
  if (same([game, title, over], [state.game, state.title, state.over])) return saved;
  const entry = { ...state, played: isMove || isKept(saved), at: Date.now() };
  if (!entry.played) return { key: saved.key, entry };
  // Both versions are kept if two tabs have moved differently, or if a finished game is reopened.
  const theirs = newerVersion(saved);
  const branches = (theirs && !same(theirs.entry.game, state.game)) || (over && !state.over);
  return write(branches ? newKey() : saved.key, entry);
}

/** Store a game from a file, unless the browser already has it. Return the saved game. */
export function addGame(state) {
  const contents = ({ record, bots, memory }) => [record, bots, memory];
  const known = savedGames().find(({ entry }) => entry && same(contents(entry.game), contents(state.game)));
  return known ?? update(newGame(), state, true);
}

export function discard({ key }) {
  allTabs.remove(key);
  thisTab.remove(key);
  retryUnstored();
}

/** Note which game this tab shows, so that a reload comes back to it. */
export function setCurrent(saved) {
  thisTab.write(CURRENT, isKept(saved) ? { key: saved.key } : saved);
}

/** Return the game that this tab last showed, or else the latest game of any tab, if there is one. */
export function lastGame() {
  if (thisTab.has(OLDEST_FORMAT)) {
    const game = thisTab.read(OLDEST_FORMAT) ?? thisTab.text(OLDEST_FORMAT);
    const saved = update(newGame(), { game, title: "An earlier game", over: false }, true);
    thisTab.remove(OLDEST_FORMAT);
    return saved;
  }
  const { key, entry } = thisTab.read(CURRENT) ?? {};
  if (validEntry(entry) && String(key).startsWith(GAMES)) {
    // Version 0.1 kept a played game here when the browser's storage was full.
    const isOnlyCopy = entry.played && !same(entry.game, stored(key)?.game);
    const saved = isOnlyCopy ? write(newKey(), entry) : { key, entry };
    setCurrent(saved);
    return saved;
  }
  const games = loadAll();
  return games.find((game) => game.key === key) ?? games[0];
}

/** Return a game as one line of JSON: its record, plus the fields that only the playground reads. */
export function fileText({ key, entry }) {
  if (!entry?.game.record) return storedText(key);
  const { record, bots, seed, memory } = entry.game;
  return JSON.stringify({ ...record, x_bots: bots, x_playground: { seed, memory } });
}

export function saveToFile(saved) {
  download(`${saved.entry?.game.record?.game ?? "damaged-game"}.json`, fileText(saved));
  isBackedUp ||= same(unstoredKeys(), [saved.key]);
}

export function saveAllToFile() {
  download("rainforest-games.jsonl", savedGames().map(fileText).join("\n"));
  isBackedUp = true;
}

retryUnstored();
onOtherTabWrite(retryUnstored);
addEventListener("beforeunload", (event) => {
  if (unstoredKeys().length && !isBackedUp) event.preventDefault();
});
