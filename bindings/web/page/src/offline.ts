// The service worker. It serves the whole site from a copy of one build, and takes a new build only once all of it
// has arrived intact, so neither a stale HTTP cache nor a half-uploaded site can mix two builds.

/** The build fills this in: each file with its hash, and the script by which its index.html is known. */
declare const SITE: { files: Record<string, string>; script: string; version: string };

// TypeScript cannot mix its types for pages and for service workers in one project.
interface WorkerEvent {
  request: Request;
  waitUntil(work: Promise<unknown>): void;
  respondWith(response: Promise<Response>): void;
}
declare const self: {
  registration: { scope: string };
  clients: { claim(): Promise<void> };
  skipWaiting(): Promise<void>;
  addEventListener(type: "install" | "activate" | "fetch", listener: (event: WorkerEvent) => void): void;
};

const { scope } = self.registration;
/** Copies of the site under other paths share the origin's caches. */
const FAMILY = `pentachess ${scope} `;
const CACHE = FAMILY + SITE.version;
const INDEX = `${scope}index.html`;

async function download(file: string, integrity = ""): Promise<[string, Response]> {
  const response = await fetch(file, { cache: "reload", integrity });
  if (!response.ok) throw new Error(`the server answers ${response.status} for ${file}`);
  // A new response, as some servers redirect index.html to its folder, and a navigation refuses a redirected one.
  const body = await response.blob();
  return [file, new Response(body, { headers: { "content-type": body.type } })];
}

/** Some hosts add to every page, so index.html has no hash to match. */
async function downloadIndex() {
  const [file, response] = await download(INDEX);
  const html = await response.clone().text();
  if (!html.includes(SITE.script) || !html.includes("</html>")) throw new Error("index.html is not of this build");
  return [file, response] as const;
}

async function install() {
  const others = Object.entries(SITE.files).map(([file, integrity]) => download(file, integrity));
  const files = await Promise.all([downloadIndex(), ...others]);
  const cache = await caches.open(CACHE);
  await Promise.all(files.map(([file, response]) => cache.put(file, response)));
  await self.skipWaiting();
}

/** The build before this one stays, for the tabs that still run it. */
async function dropOlder() {
  const older = (await caches.keys()).filter((name) => name.startsWith(FAMILY) && name !== CACHE);
  await Promise.all(older.slice(0, -1).map((name) => caches.delete(name)));
  await self.clients.claim();
}

async function respond(address: string, request: Request): Promise<Response> {
  const own = await caches.match(address, { cacheName: CACHE, ignoreVary: true });
  // Names under assets/ have the hash of their content, so any build's copy will do.
  const any = address.startsWith(`${scope}assets/`) ? caches.match(address, { ignoreVary: true }) : undefined;
  return own ?? (await any) ?? fetch(request);
}

self.addEventListener("install", (event) => event.waitUntil(install()));
self.addEventListener("activate", (event) => event.waitUntil(dropOlder()));
self.addEventListener("fetch", (event) => {
  const address = event.request.url.replace(/[?#].*/s, "");
  const file = address.slice(scope.length);
  if (address === scope || address === INDEX) event.respondWith(respond(INDEX, event.request));
  else if (address.startsWith(scope) && (file in SITE.files || file.startsWith("assets/")))
    event.respondWith(respond(address, event.request));
});

export type {};
