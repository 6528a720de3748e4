import type { Page } from "@playwright/test";
import { expect, test } from "./user";

/** Records as version 1 writes them. Every later release must open them. */
const VERSION_1 = {
  "pentachess.game.1": `{"stamp":"7","saved":1700000000000,"data":{"variant":"gardner","startFen":"rnbqk/ppppp/5/PPPPP/RNBQK w - - 0 1","color":"white","opponent":{"kind":"ladder","level":5,"seconds":1},"timeControl":{"base":180000,"increment":2000},"moves":["b2b3","c4b3"],"clocks":[182000,171000],"spent":4000,"ending":{"winner":"black","reason":"resignation"}},"version":1}`,
  "pentachess.analysis.2": `{"stamp":"8","saved":1700000000000,"data":{"pgn":"[Variant \\"hpmini\\"]\\n\\n1. b3 (1. d3) *","line":["d2d3"],"side":"black"},"version":1}`,
  "pentachess.preferences": `{"theme":"dark","sound":false,"evaluation":false,"version":1}`,
};

const store = (page: Page, records: Record<string, string>) =>
  page.evaluate((all) => void Object.assign(localStorage, all), records);
const stored = (page: Page) => page.evaluate(() => ({ ...localStorage }));

test("a game and an analysis survive a reload and a new tab, and the engine plays on @phone", async ({
  user,
  page,
}) => {
  await user.open();
  await user.newGame("10", "10 min");
  await user.type("b3");
  await user.visit("Analyse");
  await user.type("d3", "exd3");
  await user.press("Previous move");
  await page.reload();
  await expect(user.currentMove).toHaveText("d3");
  await user.visit("Play");
  await user.press("Move now");
  await expect(user.mainLine).toHaveCount(2);

  const later = await user.newTab();
  await expect(later.mainLine).toHaveText(await user.mainLine.allTextContents());
  await later.visit("Analyse");
  await expect(later.mainLine).toHaveText(["d3", "exd3"]);
});

test("two tabs that go on with one game each keep their own @desktop", async ({ user, page }) => {
  await user.playFriend("b3");
  const other = await user.newTab();
  await other.type("axb3");
  await page.reload();
  await expect(user.mainLine).toHaveText(["b3"]);
  await user.type("cxb3", "cxb3");
  await expect(page.getByRole("alert")).toContainText("Both are kept");
  await Promise.all([page.reload(), other.page.reload()]);
  await expect(user.mainLine).toHaveText(["b3", "cxb3", "cxb3"]);
  await expect(other.mainLine).toHaveText(["b3", "axb3"]);

  await user.press("Saved games");
  await expect(page.locator(".record")).toHaveText([/2 moves/, /1 move/]);
  await page.locator(".record").last().click();
  await expect(user.mainLine).toHaveText(["b3", "axb3"]);
});

test("a new game keeps the old one, until that is deleted", async ({ user, page }) => {
  await user.playFriend("b3");
  await user.newGame("Gardner 5×5");
  await user.type("d3");
  await user.press("Saved games");
  await expect(page.locator(".record")).toHaveText([/Gardner/, /HP mini/]);
  await user.button("Delete").last().click();
  await user.press("Yes, delete", "Close", "Saved games");
  await expect(page.locator(".record")).toHaveText([/Gardner/]);
});

test("what version 1 stored opens whole @desktop", async ({ user }) => {
  await user.open();
  await store(user.page, VERSION_1);
  const tab = await user.newTab();
  await expect(tab.mainLine).toHaveText(["b3", "cxb3"]);
  await expect(tab.status).toContainText("Fox winsResignation.");
  await expect(tab.page.getByRole("timer")).toHaveText(["2:51", "2:58"]);
  await expect(tab.page.locator("html")).toHaveAttribute("data-theme", "dark");
  await tab.visit("Analyse");
  await expect(tab.currentMove).toHaveText("1.d3");
  await expect(tab.page.getByRole("switch", { name: "Engine" })).not.toBeChecked();
});

test("damaged records, and those of a later version, are left as they are @phone", async ({ user }) => {
  const records = {
    "pentachess.game.1": VERSION_1["pentachess.game.1"].replace("c4b3", "c4c1"),
    "pentachess.game.2": VERSION_1["pentachess.game.1"].replace('"version":1', '"version":2'),
    "pentachess.game.3": '{"version":1,"da',
    "pentachess.game.4": '{"version":1,"saved":1e99,"data":null}',
    "pentachess.preferences": '{"version":2,"theme":["sepia"]}',
    "pentachess.puzzles": "null",
  };
  await user.open();
  await store(user.page, records);
  const tab = await user.newTab();
  await expect(tab.page.getByRole("alert")).toContainText("The last game could not be opened");
  await tab.type("b3");
  await tab.press("Settings");
  await tab.choose("Dark");
  await tab.press("Close", "Saved games");
  await expect(tab.page.getByText("Cannot be opened", { exact: true })).toHaveCount(4);
  expect(await stored(tab.page)).toMatchObject(records);
});

test("with storage switched off, the page says so and plays @desktop", async ({ user, page }) => {
  await page.addInitScript(() => {
    for (const area of ["localStorage", "sessionStorage"]) {
      Object.defineProperty(window, area, {
        get() {
          throw new DOMException("Access is denied", "SecurityError");
        },
      });
    }
  });
  await user.open();
  await user.type("b3");
  await expect(user.mainLine).toHaveCount(2);
  await expect(page.getByRole("alert")).toContainText("storage is full or switched off");
});
