import { init } from "pentachess";
import { render } from "preact";
import { problemOf } from "./chess/words";
import { failure, startEngine } from "./engine";
import { App } from "./shell/app";
import "./styles/index.css";
import { Button } from "./ui/controls";
import { Workspace } from "./workspace";

let retry: (() => void) | undefined;

function Unloaded({ problem }: { problem: string }) {
  return (
    <main class="splash">
      <h1>pentachess</h1>
      <p role="alert">{problem} Your saved games are safe.</p>
      <Button look="primary" label="Try again" onClick={() => retry?.()} />
    </main>
  );
}

/** The rules are part of the engine, so there is no board until it has loaded. */
async function loadRules(root: Element): Promise<void> {
  try {
    await init();
  } catch (error) {
    render(<Unloaded problem={problemOf(error)} />, root);
    await new Promise<void>((resolve) => (retry = resolve));
    await loadRules(root);
  }
}

addEventListener("online", () => {
  retry?.();
  if (failure.value) void startEngine();
});

const root = document.body.appendChild(document.createElement("div"));
await loadRules(root);
const workspace = new Workspace();
workspace.followAddress();
addEventListener("hashchange", () => workspace.followAddress());
render(<App workspace={workspace} />, root);

await startEngine();
// Only now, so that filling the cache does not hold up the first move. Plain HTTP has no service workers.
if (import.meta.env.PROD && "serviceWorker" in navigator) {
  navigator.serviceWorker.register("offline.js").catch((error: unknown) => console.warn("No offline copy:", error));
}
