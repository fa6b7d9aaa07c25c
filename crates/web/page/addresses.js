// The addresses of the screens for study.

/** @import { Source } from "./messages.js" */

/** @typedef {Record<string, string | number | null | undefined>} Fields */

/** @type {(path: (string | number | null | undefined)[], fields?: Fields) => string} What is empty is left out. */
export function addressOf(path, fields = {}) {
  const parts = path.filter(Boolean).map((part) => encodeURIComponent(String(part)));
  const given = Object.entries(fields).filter(([, value]) => value);
  const query = new URLSearchParams(given.map(([name, value]) => [name, String(value)]));
  return `#/${parts.join("/")}${given.length > 0 ? `?${query}` : ""}`;
}

/** @type {(screen: string, source: Source | null, fields?: Fields) => string} A screen that is about one game. */
export const gameAddress = (screen, source, fields) => addressOf([screen, source?.id, source?.number], fields);

/** @type {(parts: string[]) => Source | null} */
export const sourceOf = ([id, number]) => (id ? { id, number: Number(number) || null } : null);
