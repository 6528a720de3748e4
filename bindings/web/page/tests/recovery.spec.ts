import type { Page } from "@playwright/test";
import { WORKER, expect, test } from "./user";

async function crashEngine(page: Page) {
  await page
    .workers()
    .at(-1)
    ?.evaluate(() => {
      setTimeout(() => {
        throw new Error("broken on purpose");
      });
    });
}

test("a module that cannot be loaded is reported, and tried again with the link intact @phone @evaluation", async ({
  user,
  page,
  site,
}) => {
  site.unreachable = /\.wasm$/;
  await page.goto(`${site.url}#analyse?moves=b3`);
  await expect(user.alert).toContainText("could not be loaded");
  site.unreachable = undefined;
  await user.press("Try again");
  await expect(user.mainLine).toHaveText(["b3"]);
  await expect(user.status).toContainText("depth");
});

test("without its Worker the board still works, and the engine joins later", async ({ user, site }) => {
  site.unreachable = WORKER;
  await user.open();
  await user.type("b3");
  await expect(user.alert).toContainText("The engine could not be started");
  await expect(user.status).toContainText("Waiting for the engine");
  site.unreachable = undefined;
  await user.press("Try again");
  await expect(user.mainLine).toHaveCount(2);
  await expect(user.alert).toHaveCount(0);
});

test("an engine that dies in thought is replaced, and one that keeps dying waits for the user @phone", async ({
  user,
  page,
}) => {
  await page.clock.setFixedTime(0);
  await user.open();
  await user.newGame("10", "10 min");
  await user.type("b3");
  await expect(user.status).toContainText("is thinking");
  await crashEngine(page);
  await expect(user.alert).toContainText("The engine stopped, and has been started again");
  await user.click(user.alert.getByRole("button", { name: "Dismiss" }));
  await user.press("Move now");
  await expect(user.mainLine).toHaveCount(2);

  await crashEngine(page);
  await expect(user.alert).toContainText("The engine has stopped again");
  await user.press("Take back");
  await user.type("d3");
  await user.press("Try again", "Move now");
  await expect(user.mainLine).toHaveText(["d3", /./]);
});

test("an engine that falls silent is replaced @evaluation", async ({ user, page }) => {
  await page.clock.install();
  await user.open("#analyse?fen=k4/5/1K3/5/4R w&moves=Re4");
  await expect(user.status).toContainText("exact");
  await page.workers()[0]?.evaluate(() => void setTimeout(close));
  await expect.poll(() => page.workers().length).toBe(0);
  await user.press("First move");
  await page.clock.runFor(22_000);
  await expect(user.alert).toContainText("It no longer answers.");
  await expect(user.status).toContainText("#1");
});

test("a move without the network says so, until the network has come", async ({ user, page }) => {
  const release = await user.holdBack(/6x6.*\.network$/);
  const note = page.getByRole("alert").filter({ hasText: "goes on without the 6x6 network" });
  await user.open();
  await user.newGame("Los Alamos 6×6", "9", "Black");
  await expect(note).toBeVisible();
  release();
  await expect(async () => {
    await user.newGame();
    await expect(user.mainLine).toHaveCount(1);
    expect(await note.count()).toBe(0);
  }).toPass();
});

test("without the tables, the search still answers @evaluation", async ({ user, site }) => {
  site.unreachable = /\.tables$/;
  await user.open("#analyse?fen=k4/5/1K3/5/4R w");
  await expect(user.page.locator(".problem")).toContainText("No exact values here");
  await expect(user.status).toContainText("#1");
});

test("a script or an engine that hangs gets a reason and another try", async ({ user, page, site }) => {
  await page.clock.install();
  await user.stopTime();
  site.hanging = /assets\/index/;
  await page.goto(site.url, { waitUntil: "commit" });
  await expect(user.alert).toHaveText("Loading…");
  await page.clock.fastForward(11_000);
  await expect(user.alert).toContainText("have not arrived");
  await page.clock.resume();
  site.hanging = WORKER;
  await user.press("Try again");
  await expect(page.getByRole("grid")).toBeVisible();
  await page.clock.fastForward(21_000);
  await expect(user.alert).toContainText("The engine has not arrived");
  site.hanging = undefined;
  await user.press("Try again");
  // Any sooner, and the browser might ask again by itself and leave nothing to press.
  site.hangUp();
  await user.type("b3");
  await expect(user.mainLine).toHaveCount(2);
});

test("a script that is missing or cut short gets a reason and another try", async ({ user, page, site }) => {
  site.unreachable = /assets\/index/;
  await page.goto(site.url);
  await expect(user.alert).toContainText("is missing or out of reach");
  [site.unreachable, site.truncated] = [undefined, site.unreachable];
  await user.press("Try again");
  await expect(user.alert).toContainText(/could not start: (?!http)/);
  site.truncated = undefined;
  await user.press("Try again");
  await expect(page.getByRole("grid")).toBeVisible();
});
