// The service worker, which keeps the site for when there is no network. `cargo xtask web` fills in the three values.

const VERSION = "";
/** @type {string[]} All that the first game needs. */
const FILES = [];
/** @type {string[]} Those that are kept once they have been used. */
const LATER = [];

const service = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const FAMILY = `rookroll ${service.registration.scope} `;

async function install() {
  const used = await Promise.all(LATER.map(async (name) => ((await caches.match(name)) ? [name] : [])));
  const names = new Set([...FILES, ...used.flat()]);
  const cache = await caches.open(FAMILY + VERSION);
  // The browser's own cache may hold an older version's files.
  await cache.addAll([...names].map((name) => new Request(name, { cache: "no-cache" })));
}

async function activate() {
  const old = (await caches.keys()).filter((name) => name.startsWith(FAMILY) && name !== FAMILY + VERSION);
  await Promise.all(old.map((name) => caches.delete(name)));
  await service.clients.claim();
}

/** @type {(request: Request) => Promise<Response>} */
async function answer(request) {
  const cache = await caches.open(FAMILY + VERSION);
  const kept = await cache.match(request, { ignoreSearch: true, ignoreVary: true });
  if (kept) return kept;
  const response = await fetch(request);
  if (response.ok && LATER.some((name) => request.url.endsWith(name))) await cache.put(request, response.clone());
  return response;
}

/** @type {(name: string) => Promise<void>} A file that a page has fetched by itself. */
async function keep(name) {
  const cache = await caches.open(FAMILY + VERSION);
  if (LATER.includes(name) && !(await cache.match(name))) await cache.add(new Request(name, { cache: "no-cache" }));
}

service.addEventListener("message", (event) => {
  event.waitUntil(event.data === "take over" ? service.skipWaiting() : keep(event.data.keep));
});
service.addEventListener("install", (event) => event.waitUntil(install()));
service.addEventListener("activate", (event) => event.waitUntil(activate()));
service.addEventListener("fetch", (event) => event.respondWith(answer(event.request)));
