// The build puts FILES and VERSION before this text.
/* global FILES, VERSION */
const PREFIX = `glasshive ${self.registration.scope} `;
const CACHE = PREFIX + VERSION;
/** On a network that neither answers nor fails, the stored page is shown after this long. */
const PATIENCE_MS = 3000;

self.addEventListener("install", (event) => {
  const fresh = FILES.map((file) => new Request(file, { cache: file.startsWith("assets/") ? "default" : "reload" }));
  event.waitUntil(caches.open(CACHE).then((cache) => cache.addAll(fresh)));
});

// This waits for the last page of the version before, which may still load that version's files.
self.addEventListener("activate", (event) => {
  const isOld = (name) => name.startsWith(PREFIX) && name !== CACHE;
  const cleared = caches.keys().then((names) => Promise.all(names.filter(isOld).map((name) => caches.delete(name))));
  event.waitUntil(cleared.then(() => self.clients.claim()));
});

/** The page comes from the network if it can, so that a reload gets a new release. Other files have hashed names. */
async function respond(request) {
  const stored = await caches.match(request, { cacheName: CACHE, ignoreSearch: true, ignoreVary: true });
  if (!stored) return fetch(request);
  if (request.mode !== "navigate") return stored;
  const late = new Promise((resolve) => setTimeout(resolve, PATIENCE_MS, stored));
  return Promise.race([fetch(request).catch(() => stored), late]);
}

self.addEventListener("fetch", (event) => {
  if (event.request.url.startsWith(self.registration.scope)) event.respondWith(respond(event.request));
});
