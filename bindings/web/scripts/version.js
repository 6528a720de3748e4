// npm cannot pack without a version in package.json. The Cargo workspace holds the real one, so a build or a pack
// fails if the two differ.

import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { workspaceField } from "./prerequisites.js";

process.chdir(fileURLToPath(new URL("..", import.meta.url)));
const [ours, cargos] = [JSON.parse(readFileSync("package.json", "utf8")).version, workspaceField("version")];
if (ours !== cargos) {
  console.error(`pentachess: package.json says ${ours}, but Cargo.toml says ${cargos}. Run: npm version ${cargos}`);
  process.exit(1);
}
