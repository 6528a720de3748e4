import { createHash } from "node:crypto";
import { readdirSync, rmSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { type Plugin, defineConfig } from "vite";

const path = (relative: string) => fileURLToPath(new URL(relative, import.meta.url));

/** Tells the service worker which files make up the site. */
function offline(): Plugin {
  return {
    name: "offline",
    apply: "build",
    enforce: "post",
    // The engine's own files share dist/, so it cannot be emptied whole.
    buildStart: () => rmSync(path("../dist/assets"), { recursive: true, force: true }),
    generateBundle(_, bundle) {
      // Vite copies every file that the package names, also the module that only a UCI Worker loads.
      for (const [name, file] of Object.entries(bundle)) {
        if (file.type === "asset" && file.names.includes("pentachess.wasm")) delete bundle[name];
      }
      const { "offline.js": worker, ...site } = bundle;
      if (worker?.type !== "chunk") throw new Error("the service worker was not built");
      const files = [...Object.keys(site), ...readdirSync(path("public"))].toSorted();
      const index = site["index.html"]?.type === "asset" ? site["index.html"].source : "";
      const version = createHash("sha256").update(files.join()).update(index).digest("hex").slice(0, 16);
      worker.code = `const SITE = ${JSON.stringify({ files, version })};\n${worker.code}`;
    },
  };
}

export default defineConfig({
  base: "./",
  plugins: [offline()],
  build: {
    outDir: "../dist",
    emptyOutDir: false,
    modulePreload: false,
    rolldownOptions: {
      input: { index: path("index.html"), offline: path("src/offline.ts") },
      output: { entryFileNames: ({ name }) => (name === "offline" ? "offline.js" : "assets/[name]-[hash].js") },
    },
  },
});
