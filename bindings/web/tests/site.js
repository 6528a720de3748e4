// A plain file server, and the browser to visit it with. The benchmark uses them too.

import { existsSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { basename, delimiter, join } from "node:path";
import { fileURLToPath } from "node:url";

export const DIST = fileURLToPath(new URL("../dist", import.meta.url));

const folders = (process.env.PATH ?? "").split(delimiter);
// The shell has no windows to build, so it takes far less time for each test.
const onPath = ["chromium-headless-shell", "chromium"].flatMap((name) => folders.map((folder) => join(folder, name)));
const executablePath = process.env.CHROMIUM ?? onPath.find(existsSync);
if (!executablePath) throw new Error("Chromium is needed: put `chromium` on PATH, or set CHROMIUM to it.");
export const launchOptions = { executablePath, args: ["--disable-gpu", "--disable-quic"] };

/**
 * Serves the files of one folder under a sub-path, whose own address is an empty page.
 * @param {string} folder
 * @param {Record<string, string>} headers
 */
export async function serve(folder, headers = {}) {
  /** The names asked for, in order. @type {string[]} */
  const requests = [];
  /** Answers in place of a file; undefined is a 404. @type {Map<string, Promise<Uint8Array | undefined>>} */
  const answers = new Map();
  const server = createServer(async (request, response) => {
    const name = basename(request.url?.split("?")[0] ?? "");
    if (name === "path") return response.writeHead(200, { ...headers, "content-type": "text/html" }).end();
    if (name !== "favicon.ico") requests.push(name);
    const body = await (answers.get(name) ?? readFile(join(folder, name)).catch(() => undefined));
    const type = name.endsWith(".js") ? "text/javascript" : "application/octet-stream";
    return response.writeHead(body ? 200 : 404, { ...headers, "content-type": type }).end(body);
  });
  await new Promise((resolve) => server.listen(0, "127.0.0.1", () => resolve(undefined)));
  const { port } = /** @type {import("node:net").AddressInfo} */ (server.address());
  const close = () => server.close().closeAllConnections();
  return { url: `http://127.0.0.1:${port}/sub/path/`, requests, answers, close };
}
