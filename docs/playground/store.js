// The browser's storage, which may be switched off, full or damaged. Nothing here throws.

const PREFIX = "rainforest-playground";

function attempt(work, otherwise) {
  try {
    return work();
  } catch {
    return otherwise;
  }
}

/** `storage` is a function, since even looking at a storage that is switched off throws. */
function store(storage) {
  const text = (key) => attempt(() => storage().getItem(PREFIX + key), null);
  return {
    text,
    /** What is kept under a key, or null if that is nothing or no JSON. */
    read: (key) => attempt(() => JSON.parse(text(key)), null),
    /** Says whether it worked. */
    write: (key, value) => attempt(() => !storage().setItem(PREFIX + key, JSON.stringify(value)), false),
    remove: (key) => attempt(() => storage().removeItem(PREFIX + key)),
    keys: (start) => attempt(() => Object.keys(storage()), [])
      .filter((key) => key.startsWith(PREFIX + start))
      .map((key) => key.slice(PREFIX.length)),
  };
}

/** Shared by all tabs, and kept between visits. */
export const lasting = store(() => localStorage);

/** This tab's own. It outlives a reload. */
export const thisTab = store(() => sessionStorage);

/** A page that was hidden or frozen has not heard of what other tabs wrote, so it looks again. */
export function whenOthersWrite(look) {
  addEventListener("storage", look);
  addEventListener("pageshow", (event) => event.persisted && look());
  document.addEventListener("visibilitychange", () => document.hidden || look());
}
