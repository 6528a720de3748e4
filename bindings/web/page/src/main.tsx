// index.html reports whatever fails before the page is drawn, and offers another try.

import { init, provideFiles } from "pentachess";
import { render } from "preact";
import { failure, startEngine } from "./engine";
import { App } from "./shell/app";
import { emptyOldBin } from "./store/storage";
import styles from "./styles/index.css?inline";
import { ignoreDoubleTaps } from "./ui/double-tap";
import { notify } from "./ui/notices";
import { Workspace } from "./workspace";

/** Installs the offline copy, or brings it up to date. Plain HTTP has no service workers. */
async function keepOffline() {
  const workers = navigator.serviceWorker;
  const isUpdate = workers.controller !== null;
  workers.addEventListener("controllerchange", () => {
    if (isUpdate) notify("A new version of this page is ready.", { label: "Reload", run: () => location.reload() });
  });
  const registration = await workers.register("offline.js");
  if (isUpdate) await registration.update();
}

// pentachess.html has the engine's files inside it.
const embedded = document.getElementById("engine-files");
if (embedded) await provideFiles(JSON.parse(embedded.textContent));
// The rules are part of the engine, so there is no board until they have loaded.
await init();

// A linked style sheet that hangs would keep the browser from drawing anything, even the reason.
const sheet = new CSSStyleSheet();
sheet.replaceSync(styles);
document.adoptedStyleSheets = [sheet];

emptyOldBin();
ignoreDoubleTaps();
const workspace = new Workspace();
workspace.followAddress();
addEventListener("hashchange", () => workspace.followAddress());
addEventListener("online", () => failure.value && void startEngine());
render(<App workspace={workspace} />, document.body.appendChild(document.createElement("div")));
document.getElementById("loading")?.remove();

await startEngine();
// Only now, so that filling the cache does not hold up the first move.
if (import.meta.env.PROD && !embedded && "serviceWorker" in navigator) {
  keepOffline().catch((error: unknown) => console.warn("No new offline copy:", error));
}
