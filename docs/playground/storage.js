// The browser's storage, which may be switched off, full or damaged. No function here throws.

const PREFIX = "rainforest-playground";

function attempt(work, otherwise) {
  try {
    return work();
  } catch {
    return otherwise;
  }
}

/**
 * Wrap a Web Storage object. `getStorage` is a function, because even naming a storage that is
 * switched off throws. A value that the storage refuses goes to the Map `overflow`, if one is given.
 */
function jsonStorage(getStorage, overflow) {
  const text = (key) => overflow?.get(key) ?? attempt(() => getStorage().getItem(PREFIX + key), null);
  return {
    text,
    has: (key) => text(key) !== null,
    /** Return the value under a key, or null if the key is missing or its text is not JSON. */
    read: (key) => attempt(() => JSON.parse(text(key)), null),
    /** Return true if the browser accepted the value. */
    write(key, value) {
      const json = JSON.stringify(value);
      const accepted = attempt(() => (getStorage().setItem(PREFIX + key, json), true), false);
      if (accepted) overflow?.delete(key);
      else overflow?.set(key, json);
      return accepted;
    },
    remove(key) {
      overflow?.delete(key);
      attempt(() => getStorage().removeItem(PREFIX + key));
    },
    keys(start) {
      const ours = attempt(() => Object.keys(getStorage()), []).filter((key) => key.startsWith(PREFIX));
      const keys = new Set([...ours.map((key) => key.slice(PREFIX.length)), ...(overflow?.keys() ?? [])]);
      return [...keys].filter((key) => key.startsWith(start));
    },
  };
}

/** Storage that all tabs share, and that lasts between visits. */
export const allTabs = jsonStorage(() => localStorage);

/** Storage for this tab alone. It lasts through a reload, unless the browser refused the value. */
export const thisTab = jsonStorage(() => sessionStorage, new Map());

/** Store a value for later visits, or else for this tab. Return true if it will last. */
export function store(key, value) {
  const lasts = allTabs.write(key, value);
  if (lasts) thisTab.remove(key);
  else thisTab.write(key, value);
  return lasts;
}

/** Return the text that `store` last wrote under a key, or null. */
export const storedText = (key) => thisTab.text(key) ?? allTabs.text(key);

/** Return the value that `store` last wrote under a key, or null. */
export const stored = (key) => thisTab.read(key) ?? allTabs.read(key);

/** Call `listener` when another tab may have written. A hidden or frozen page misses such events. */
export function onOtherTabWrite(listener) {
  addEventListener("storage", listener);
  addEventListener("pageshow", (event) => event.persisted && listener());
  document.addEventListener("visibilitychange", () => document.hidden || listener());
}
