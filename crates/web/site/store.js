// The library's records in the browser's database. A tab may change them only if it has read the last commit.

const RECORDS = "records";
/** A store with one number: how many commits there have been. */
const COMMITS = "commits";
/** Where the games were before there was a library. It is only read. */
const OLD = { database: "rookroll", store: "texts" };

/** @typedef {[name: string, text: string | null]} Change */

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

/** @type {(store: IDBObjectStore) => Promise<[string, string][]>} */
async function entries(store) {
  const [names, texts] = await Promise.all([result(store.getAllKeys()), result(store.getAll())]);
  return names.map((name, index) => [String(name), texts[index]]);
}

/** @type {() => Promise<[string, string][]>} */
async function oldTexts() {
  const opening = indexedDB.open(OLD.database);
  opening.onupgradeneeded = () => opening.transaction?.abort();
  const database = await result(opening).catch((error) => {
    if (error.name !== "AbortError") throw error;
  });
  if (!database) return [];
  return entries(database.transaction(OLD.store).objectStore(OLD.store)).finally(() => database.close());
}

/** @type {(transaction: IDBTransaction, changes: Change[], commits: number) => void} */
function write(transaction, changes, commits) {
  transaction.objectStore(COMMITS).put(commits, COMMITS);
  const store = transaction.objectStore(RECORDS);
  for (const [name, text] of changes) {
    if (text === null) store.delete(name);
    else store.put(text, name);
  }
}

export class Stale extends Error {}

/** Gives all records, and the function that commits changes to them. */
export async function openStore() {
  const opening = indexedDB.open("rookroll-library", 1);
  opening.onupgradeneeded = () => [RECORDS, COMMITS].forEach((name) => opening.result.createObjectStore(name));
  const database = await result(opening);
  const begin = () => database.transaction([RECORDS, COMMITS], "readwrite", { durability: "relaxed" });

  const reading = database.transaction([RECORDS, COMMITS]);
  const counted = result(reading.objectStore(COMMITS).get(COMMITS));
  const records = await entries(reading.objectStore(RECORDS));
  let commits = (await counted) ?? 0;

  return {
    records: records.length > 0 ? records : await oldTexts(),
    close: () => database.close(),
    /** @type {(changes: Change[]) => Promise<void>} Rejects with `Stale` if another tab has written meanwhile. */
    commit: (changes) =>
      new Promise((resolve, reject) => {
        const transaction = begin();
        transaction.oncomplete = () => resolve(void (commits += 1));
        transaction.onabort = () => reject(transaction.error ?? new Error("the write was aborted"));
        const counter = transaction.objectStore(COMMITS).get(COMMITS);
        counter.onsuccess = () => {
          if ((counter.result ?? 0) !== commits) return reject(new Stale());
          try {
            write(transaction, changes, commits + 1);
          } catch (error) {
            reject(error);
            transaction.abort();
          }
        };
      }),
  };
}
