import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import type { Page } from "@playwright/test";
import { build } from "vite";
import type { Site } from "./site";
import { expect, test } from "./user";

test.describe.configure({ mode: "default" });
test.use({ serviceWorkers: "allow" });

/** A second real build, in which every file has another name. */
let nextBuild = "";

test.beforeAll(async () => {
  nextBuild = mkdtempSync(join(tmpdir(), "pentachess-"));
  const output = { hashCharacters: "hex" } as const;
  await build({
    root: fileURLToPath(new URL("..", import.meta.url)),
    logLevel: "error",
    build: { outDir: nextBuild, rolldownOptions: { output } },
    worker: { rolldownOptions: { output } },
  });
});
test.afterAll(() => rmSync(nextBuild, { recursive: true }));

const scriptOf = (page: Page) => page.locator("script[src]").getAttribute("src");

/** A browser then takes every file that it has from its cache, without asking. */
function cacheHard(site: Site) {
  site.headers = { "cache-control": "max-age=86400" };
}

/** Has the browser look for a new build, and says what became of it. */
function update(page: Page) {
  return page.evaluate(async () => {
    const registration = await navigator.serviceWorker.ready;
    await registration.update();
    const worker = registration.installing ?? registration.waiting;
    for (;;) {
      if (!worker || worker.state === "activated" || worker.state === "redundant") return worker?.state;
      await new Promise((resolve) => worker.addEventListener("statechange", resolve, { once: true }));
    }
  });
}

test("once loaded, every screen works offline @phone @evaluation", async ({ user, page, site }) => {
  await user.open();
  await page.waitForFunction(() => navigator.serviceWorker.controller);
  site.unreachable = /./;
  await page.reload();
  await user.type("b3");
  await expect(user.mainLine).toHaveCount(2);
  await user.visit("Puzzles");
  await expect(page.locator(".pager")).toContainText("Puzzle 1");
  await user.visit("Review");
  await expect(page.getByRole("cell").last()).toHaveText(/%/);
  const tab = await user.newTab("?from=teacher#analyse?fen=5/1b3/5/3R1/K1k2 w");
  await expect(tab.status).toContainText("#31White to move · exact");
  const larger = await user.newTab("#analyse?variant=chess");
  await expect(larger.status).toContainText("depth");
});

test("an update is taken whole or not at all, whatever the browser has cached @evaluation", async ({
  user,
  page,
  site,
}) => {
  cacheHard(site);
  await user.playFriend("b3");
  await page.waitForFunction(() => navigator.serviceWorker.controller);
  await page.reload();
  const old = await scriptOf(page);

  site.folder = nextBuild;
  site.truncated = /\.wasm$/;
  expect(await update(page)).toBe("redundant");
  const meanwhile = await user.newTab();
  expect(await scriptOf(meanwhile.page)).toBe(old);
  await meanwhile.page.close();

  site.truncated = undefined;
  await expect.poll(() => update(page)).not.toBe("redundant");
  await expect(user.alert).toContainText("A new version of this page is ready.");
  // The open tab still finds the files of its own build.
  await user.open("#analyse?variant=chess");
  await expect(user.status).toContainText("depth");

  for (const unreachable of [undefined, undefined, /./]) {
    site.unreachable = unreachable;
    const later = await user.newTab();
    expect(await scriptOf(later.page)).not.toBe(old);
    await later.press("Hint");
    await expect(later.status).toContainText("Hint: try");
    await expect(later.mainLine).toHaveText(["b3"]);
    await later.page.close();
  }
});

test("without a service worker, a cached page whose files are gone fetches the new one", async ({
  user,
  page,
  site,
}) => {
  await page.context().addInitScript(() => Reflect.deleteProperty(Navigator.prototype, "serviceWorker"));
  cacheHard(site);
  site.unreachable = /\.wasm$/;
  await page.goto(site.url);
  await expect(user.alert).toContainText("could not start");
  const old = await scriptOf(page);
  await page.waitForLoadState("networkidle");
  [site.folder, site.unreachable] = [nextBuild, undefined];
  const later = await user.newTab("#analyse?moves=b3");
  await expect(later.mainLine).toHaveText(["b3"]);
  expect(await scriptOf(later.page)).not.toBe(old);
});
