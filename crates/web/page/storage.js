// This browser's own storage. Where it is forbidden or full, what is kept lasts for this visit.

/** @type {Map<string, string | null>} */
const unsaved = new Map();

/** @type {(key: string) => string | null} */
export function keptText(key) {
  try {
    return unsaved.has(key) ? (unsaved.get(key) ?? null) : localStorage.getItem(key);
  } catch {
    return null;
  }
}

/** @type {(key: string, text: string | null) => void} */
export function keepText(key, text) {
  try {
    if (text === null) localStorage.removeItem(key);
    else localStorage.setItem(key, text);
    unsaved.delete(key);
  } catch {
    unsaved.set(key, text);
  }
}
