// The service worker, which keeps a copy of the site for when there is no network.

/** The build fills these in. */
declare const SITE: { files: string[]; version: string };

// TypeScript cannot mix its types for pages and for service workers in one project.
interface WorkerEvent {
  request: Request;
  waitUntil(work: Promise<unknown>): void;
  respondWith(response: Promise<Response>): void;
}
declare const self: {
  registration: { scope: string };
  clients: { claim(): Promise<void> };
  addEventListener(type: "install" | "activate" | "fetch", listener: (event: WorkerEvent) => void): void;
};

const { files, version } = SITE;
const { scope } = self.registration;
/** Copies of the site under other paths share the origin's caches. */
const FAMILY = `pentachess ${scope} `;
const CACHE = FAMILY + version;
const INDEX = `${scope}index.html`;
const PATIENCE_MS = 3000;

async function fill() {
  const cache = await caches.open(CACHE);
  await cache.addAll(files.map((file) => new Request(file, { cache: "no-cache" })));
  // Some servers redirect index.html to its folder, and a navigation refuses a redirected response.
  const index = await cache.match(INDEX);
  if (index) await cache.put(INDEX, new Response(index.body, index));
}

async function dropOlder() {
  const older = (await caches.keys()).filter((name) => name.startsWith(FAMILY) && name !== CACHE);
  await Promise.all(older.map((name) => caches.delete(name)));
  await self.clients.claim();
}

const copyOf = (address: string) => caches.match(address, { cacheName: CACHE, ignoreVary: true });

/** The page itself comes from the network if it can, so that a new release shows at once. */
async function page(request: Request): Promise<Response> {
  const fresh = fetch(request);
  const late = new Promise<undefined>((resolve) => setTimeout(resolve, PATIENCE_MS));
  const response = await Promise.race([fresh.catch(() => undefined), late]);
  return response && response.status < 500 ? response : ((await copyOf(INDEX)) ?? fresh);
}

self.addEventListener("install", (event) => event.waitUntil(fill()));
self.addEventListener("activate", (event) => event.waitUntil(dropOlder()));
self.addEventListener("fetch", (event) => {
  const { request } = event;
  const address = request.url.replace(/[?#].*/s, "");
  if (address === scope || address === INDEX) event.respondWith(page(request));
  else if (files.includes(address.slice(scope.length)))
    event.respondWith(copyOf(address).then((copy) => copy ?? fetch(request)));
});

export type {};
