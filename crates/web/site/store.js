// What the hub keeps, in the browser's database.

const TEXTS = "texts";

/**
 * @template T
 * @param {IDBRequest<T>} request
 * @returns {Promise<T>}
 */
const result = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

export async function openStore() {
  const opening = indexedDB.open("rookroll", 1);
  opening.onupgradeneeded = () => opening.result.createObjectStore(TEXTS);
  const database = await result(opening);
  return {
    /** @type {() => Promise<[string, string][]>} */
    async all() {
      const texts = database.transaction(TEXTS).objectStore(TEXTS);
      const [names, values] = await Promise.all([result(texts.getAllKeys()), result(texts.getAll())]);
      return names.map((name, index) => [String(name), values[index]]);
    },
    /** @type {(name: string, text: string | null) => Promise<unknown>} */
    put: (name, text) =>
      new Promise((resolve, reject) => {
        const transaction = database.transaction(TEXTS, "readwrite", { durability: "relaxed" });
        transaction.oncomplete = resolve;
        transaction.onabort = () => reject(new Error("This browser has no room to save your games. Download them."));
        if (text === null) transaction.objectStore(TEXTS).delete(name);
        else transaction.objectStore(TEXTS).put(text, name);
      }),
  };
}
