// The build bundles and runs this, as the module's imports are TypeScript.

import { declareNames } from "../build/core_bg.js";
import { compile, start } from "../src/module.js";

export async function askModule(bytes: Uint8Array<ArrayBuffer>): Promise<string> {
  await start(await compile(bytes));
  return declareNames();
}
