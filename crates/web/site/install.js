// Setting the service worker up, and telling when the site works offline or a new version waits.

/** @import { LinkState } from "./hub.js" */

/** @type {(report: (change: LinkState) => void) => Promise<void>} */
export async function keepOffline(report) {
  // A page on plain HTTP gets none, and then works only online.
  const services = navigator.serviceWorker;
  const registration = await services?.register("offline.js").catch(() => undefined);
  if (!registration) return;
  let isControlled = services.controller !== null;

  const offerUpdate = () => {
    const { waiting } = registration;
    if (waiting && services.controller) report({ update: () => waiting.postMessage("take over") });
  };
  const watch = () => registration.installing?.addEventListener("statechange", offerUpdate);
  registration.addEventListener("updatefound", watch);
  watch();
  offerUpdate();

  services.addEventListener("controllerchange", () => {
    // The files of the version that this tab runs are gone.
    if (isControlled) location.reload();
    isControlled = true;
  });
  // On a home screen the page may go for weeks without being loaded.
  addEventListener("visibilitychange", () => document.hidden || registration.update().catch(() => {}));
  await services.ready;
  report({ isOfflineReady: true });
}
