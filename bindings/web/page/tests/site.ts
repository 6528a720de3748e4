import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { extname, join, resolve } from "node:path";
import { fileURLToPath } from "node:url";

/** The built site that is tested. */
export const SITE = resolve(process.env.PENTACHESS_SITE ?? fileURLToPath(new URL("../../dist", import.meta.url)));

const PATH = "/school/chess/";
const TYPES: Partial<Record<string, string>> = {
  ".html": "text/html",
  ".js": "text/javascript",
  ".svg": "image/svg+xml",
};

/** The built page on the barest of file servers: under a sub-path, with no header but the commonest types. */
export class Site {
  url = "";
  folder = SITE;
  /** Further headers of every file. */
  headers: Record<string, string> = {};
  /** Requests for such files lose their connection. */
  unreachable: RegExp | undefined;
  /** Requests for such files are never answered. */
  hanging: RegExp | undefined;
  /** Only the first half of such files has been uploaded. */
  truncated: RegExp | undefined;

  readonly #server = createServer(async (request, response) => {
    const { pathname } = new URL(request.url ?? "", this.url);
    if (this.unreachable?.test(pathname)) return response.destroy();
    if (this.hanging?.test(pathname)) return undefined;
    const file = pathname.slice(PATH.length) || "index.html";
    const body = pathname.startsWith(PATH) && (await readFile(join(this.folder, file)).catch(() => undefined));
    if (!body) return response.writeHead(404).end();
    response.writeHead(200, { "content-type": TYPES[extname(file)] ?? "application/octet-stream", ...this.headers });
    return response.end(this.truncated?.test(pathname) ? body.subarray(0, body.length >> 1) : body);
  });

  async start() {
    await once(this.#server.listen(0, "127.0.0.1"), "listening");
    this.url = `http://127.0.0.1:${(this.#server.address() as AddressInfo).port}${PATH}`;
  }

  hangUp() {
    this.#server.closeAllConnections();
  }

  stop() {
    this.#server.close().closeAllConnections();
  }
}
