import { createHash } from "node:crypto";
import { readFileSync, readdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { type Plugin, type Rolldown, defineConfig } from "vite";

const path = (relative: string) => fileURLToPath(new URL(relative, import.meta.url));
const [PUBLIC, DIST] = [path("public"), path("../dist")];
const ONE_FILE = "pentachess.html";

type Content = string | Uint8Array;

function contentOf(bundle: Rolldown.OutputBundle, name: string): Content {
  const file = bundle[name];
  if (!file) throw new Error(`${name} was not built`);
  return file.type === "chunk" ? file.code : file.source;
}

function scriptOf(bundle: Rolldown.OutputBundle): string {
  const script = Object.values(bundle).find((file) => file.type === "chunk" && file.name === "index");
  if (!script) throw new Error("the page's script was not built");
  return script.fileName;
}

const sha256 = (content: Content, encoding: "base64" | "hex") => createHash("sha256").update(content).digest(encoding);
const dataUrl = (type: string, file: string) => `data:${type};base64,${readFileSync(file, "base64")}`;

/** Tells the service worker which files make up the site. */
function offline(): Plugin {
  return {
    name: "offline",
    apply: "build",
    enforce: "post",
    // The engine's own files share dist/, so it cannot be emptied whole.
    renderStart: ({ dir = DIST }) => rmSync(join(dir, "assets"), { recursive: true, force: true }),
    generateBundle(_, bundle) {
      const worker = bundle["offline.js"];
      const assets = Object.keys(bundle).filter((name) => name.startsWith("assets/"));
      if (worker?.type !== "chunk") throw new Error("the service worker was not built");
      const contents = [
        ...assets.map((name) => [name, contentOf(bundle, name)] as const),
        ...readdirSync(PUBLIC).map((name) => [name, readFileSync(join(PUBLIC, name))] as const),
      ];
      const files = Object.fromEntries(
        contents.map(([name, content]) => [name, `sha256-${sha256(content, "base64")}`]),
      );
      const version = sha256(JSON.stringify([files, contentOf(bundle, "index.html")]), "hex").slice(0, 16);
      worker.code = `const SITE = ${JSON.stringify({ files, script: scriptOf(bundle), version })};\n${worker.code}`;
    },
  };
}

/** Also writes the whole page as one file, with its script and the engine's files inside. */
function oneFile(): Plugin {
  return {
    name: "one-file",
    apply: "build",
    enforce: "post",
    generateBundle(_, bundle) {
      const names = readdirSync(DIST).filter((name) => name.startsWith("pentachess") && name !== ONE_FILE);
      const files = names.map((name) => {
        const type = name.endsWith(".js") ? "text/javascript" : "application/octet-stream";
        return [name, dataUrl(type, join(DIST, name))];
      });
      // Inside an element, these would end the script or hide its end.
      const code = String(contentOf(bundle, scriptOf(bundle))).replaceAll(/<(?=\/script|!--)/gi, "\\x3c");
      const scripts = [
        `<script type="application/json" id="engine-files">${JSON.stringify(Object.fromEntries(files))}</script>`,
        `<script type="module">${code}</script>`,
      ];
      const source = String(contentOf(bundle, "index.html"))
        .replace(/ *<script type="module".*<\/script>\n/, "")
        .replace(/ *<link rel="manifest".*\n/, "")
        .replace("./icon.svg", dataUrl("image/svg+xml", join(PUBLIC, "icon.svg")))
        .replace("</body>", () => `${scripts.join("\n")}\n</body>`);
      this.emitFile({ type: "asset", fileName: ONE_FILE, source });
    },
  };
}

export default defineConfig({
  base: "./",
  plugins: [offline(), oneFile()],
  build: {
    outDir: DIST,
    emptyOutDir: false,
    modulePreload: false,
    reportCompressedSize: false,
    rolldownOptions: {
      input: { index: path("index.html"), offline: path("src/offline.ts") },
      output: { entryFileNames: ({ name }) => (name === "offline" ? "offline.js" : "assets/[name]-[hash].js") },
    },
  },
});
