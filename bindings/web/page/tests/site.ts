import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { extname } from "node:path";

const DIST = new URL("../../dist/", import.meta.url);
const FOLDER = "/school/chess/";
const TYPES: Partial<Record<string, string>> = {
  ".html": "text/html",
  ".js": "text/javascript",
  ".css": "text/css",
  ".svg": "image/svg+xml",
};

/** The built page on the barest of file servers: under a sub-path, with no header but the commonest types. */
export class Site {
  url = "";
  /** Requests for such files lose their connection. */
  unreachable: RegExp | undefined;

  readonly #server = createServer(async (request, response) => {
    const { pathname } = new URL(request.url ?? "", this.url);
    if (this.unreachable?.test(pathname)) return response.destroy();
    const file = pathname.slice(FOLDER.length) || "index.html";
    const body = pathname.startsWith(FOLDER) && (await readFile(new URL(`./${file}`, DIST)).catch(() => undefined));
    const type = TYPES[extname(file)] ?? "application/octet-stream";
    return body ? response.writeHead(200, { "content-type": type }).end(body) : response.writeHead(404).end();
  });

  async start() {
    await once(this.#server.listen(0, "127.0.0.1"), "listening");
    this.url = `http://127.0.0.1:${(this.#server.address() as AddressInfo).port}${FOLDER}`;
  }

  stop() {
    this.#server.close().closeAllConnections();
  }
}
