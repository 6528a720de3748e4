import { readFile } from "node:fs/promises";
import type { Page } from "@playwright/test";
import STORED from "./stored-by-0.1.0.json" with { type: "json" };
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

test("two tabs that go on with one game each keep their own", async ({ user, page }) => {
  await user.playFriend("b3");
  const other = await user.newTab();
  await other.type("axb3");
  await page.reload();
  await expect(user.mainLine).toHaveText(["b3"]);
  await user.type("cxb3", "cxb3");
  await expect(user.alert).toContainText("Both are kept");
  await Promise.all([page.reload(), other.page.reload()]);
  await expect(user.mainLine).toHaveText(["b3", "cxb3", "cxb3"]);
  await expect(other.mainLine).toHaveText(["b3", "axb3"]);

  await user.press("Saved games");
  await expect(user.records).toHaveText([/2 moves/, /1 move/]);
  await user.click(user.records.last());
  await expect(user.mainLine).toHaveText(["b3", "axb3"]);
});

test("a new game keeps the old one, and a deleted game can be brought back", async ({ user }) => {
  await user.playFriend("b3");
  await user.newGame("Gardner 5×5");
  await user.type("d3");
  await user.press("Saved games");
  await expect(user.records).toHaveText([/d3Gardner/, /b3HP mini/]);
  await user.doubleTap(user.button("Delete").first());
  await expect(user.button("Delete")).toHaveCount(1);
  await user.press("Undo");
  await user.click(user.button("Delete").last());
  await user.press("Close", "Saved games");
  await expect(user.records).toHaveText([/Gardner/]);

  const later = await user.newTab();
  await later.press("Saved games");
  await later.choose("Deleted");
  await later.press("Restore");
  await later.choose("Games");
  await expect(later.records).toHaveText([/Gardner/, /HP mini/]);
});

test("what is loaded is saved at once and only once, with its position and first moves", async ({ user, page }) => {
  await page.addInitScript(() => {
    navigator.storage.persist = async () => Boolean((document.body.dataset.persist = "asked"));
  });
  await user.open("#analyse");
  for (const [field, text] of [
    ["PGN", "1. b3 axb3 2. cxb3 *"],
    ["FEN", "k4/5/1K3/5/4R w"],
    ["PGN", "1. b3 axb3 2. cxb3 *"],
  ] as const) {
    await user.press("FEN, PGN");
    await user.load(field, text);
  }
  await expect(page.locator("body")).toHaveAttribute("data-persist", "asked");
  await page.close();
  const later = await user.newTab("#analyse");
  await later.press("Saved games");
  await expect(later.records).toHaveText([/1\.\sb3 axb3 2\.\scxb3/, /0 moves/]);
  await expect(later.records.last().locator(".figure")).toHaveCount(3);
});

test("a game imported into Review is saved, and outlasts a move in Play", async ({ user }) => {
  await user.open("#review");
  await user.press("Import a PGN");
  await user.load("PGN", '[White "Ann"]\n[FEN "k4/5/1K3/5/4R w"]\n\n1. Re5# 1-0');
  await user.visit("Play");
  await user.type("b3");
  await user.visit("Review");
  await expect(user.mainLine).toHaveText(["Re5#"]);
  await user.press("Other game");
  await expect(user.records).toHaveText([/Ann/]);
});

test("the editor's draft outlasts a reload, another 5x5 variant, an emptied board and its tab", async ({
  user,
  page,
}) => {
  await user.open("#analyse");
  await user.press("Set up", "White queen");
  await user.tap("c3");
  await page.reload();
  await page.getByRole("combobox", { name: "Game" }).selectOption("gardner");
  await user.press("Empty board");
  await user.expectPiece("c3", "empty");
  await user.press("Undo");
  await user.expectPiece("c3", "white queen");

  const later = await user.newTab("#analyse");
  await later.press("Saved games");
  await expect(later.records).toHaveText([/Position being set upGardner/]);
  await later.click(later.records);
  await later.press("Analyse this position", "Saved games");
  await later.expectPiece("c3", "white queen");
  await expect(later.records).toHaveText([/^AnalysisGardner/]);
});

test("a position that another tab is setting up is not overwritten", async ({ user }) => {
  await user.open("#analyse");
  await user.press("Set up", "White queen");
  await user.tap("c3");
  const other = await user.newTab("#analyse");
  await other.press("Saved games");
  await other.click(other.records);
  await other.press("Remove pieces");
  await other.tap("c3", "a2");
  await other.press("Saved games");
  await expect(other.records.first().locator(".figure")).toHaveCount(19);
  await expect(other.records.last().locator(".figure")).toHaveCount(21);
});

test("a second tab cannot clear the first tab's analysis, and can begin a new one", async ({ user, page }) => {
  await user.open("#analyse");
  await user.type("b3", "axb3");
  const other = await user.newTab("#analyse");
  await other.press("Delete", "Delete");
  await other.type("d3");
  await other.press("New analysis");
  await other.type("e3");
  await page.close();
  await other.press("Saved games");
  await expect(other.records).toHaveText([/e3/, /d3/, /b3 axb3/]);
});

test("a double tap on Delete removes one move, and every removal can be undone @phone", async ({ user, page }) => {
  await user.open("#analyse?moves=b3+axb3+cxb3");
  await user.doubleTap(user.button("Delete"));
  await expect(user.mainLine).toHaveText(["b3", "axb3"]);
  await user.press("Delete", "Delete", "Undo", "Undo", "Undo", "Saved games");
  await expect(user.mainLine).toHaveText(["b3", "axb3", "cxb3"]);
  await expect(user.records).toHaveCount(1);

  await user.press("Close", "Delete");
  await page.reload();
  await user.press("Saved games");
  await user.choose("Deleted");
  await user.click(user.records);
  await expect(user.mainLine).toHaveText(["b3", "axb3", "cxb3"]);

  await user.playFriend("b3");
  await user.press("Take back", "Undo");
  await expect(user.mainLine).toHaveText(["b3"]);
});

test("what is typed into the PGN box is downloaded, and outlasts the dialog", async ({ user, page }) => {
  const typed = "1. d3 {my note} *";
  await user.playFriend("b3");
  await user.press("Share");
  await user.field("PGN").fill(typed);
  const [download] = await Promise.all([page.waitForEvent("download"), user.press("Download")]);
  expect(await readFile(await download.path(), "utf8")).toBe(typed);
  await page.mouse.click(5, 5);
  await expect(user.dialog).toBeHidden();
  await user.press("Share");
  await expect(user.field("PGN")).toHaveValue(typed);

  await user.press("Close");
  await user.type("axb3");
  await user.press("Share");
  await expect(user.field("PGN")).toHaveValue(/axb3/);
  await user.press("Show the PGN that you typed");
  await expect(user.field("PGN")).toHaveValue(typed);
});

/** Gives one key all the room that is left. */
function fillStorage(page: Page, filler: string) {
  return page.evaluate((key) => {
    for (let size = 1 << 23, text = ""; size > 0; size >>= 1) {
      try {
        localStorage.setItem(key, text + "x".repeat(size));
        text += "x".repeat(size);
      } catch {
        continue;
      }
    }
  }, filler);
}

const storedKeys = (page: Page) => page.evaluate(() => Object.keys(localStorage).toSorted());

test("in a full storage, nothing is erased unless the user says so", async ({ user, page }) => {
  await user.playFriend("b3");
  await user.visit("Analyse");
  await user.press("Set up", "White queen");
  await user.tap("c3");
  await fillStorage(page, "another site");
  const before = await storedKeys(page);
  await user.press("Analyse this position");
  await user.visit("Play");
  await user.press("Take back", "Saved games", "Delete");
  await expect(user.records).toHaveText([/b3.*too full to keep it under Deleted/]);
  expect(await storedKeys(page)).toEqual(before);
  await user.press("Erase");
  expect(await storedKeys(page)).toEqual(before.filter((key) => !key.includes(".game.")));
});

test("a full storage gives up what was deleted only if that makes enough room", async ({ user, page }) => {
  await user.playFriend("b3");
  await store(page, { [`pentachess.deleted.${Date.now()}.game.1`]: VERSION_1["pentachess.game.1"] });
  await fillStorage(page, "another site");
  const before = await storedKeys(page);
  await user.press("Share");
  await user.load("PGN", `1. b3 {${"long ".repeat(500)}} *`);
  await expect(user.alert.filter({ hasText: "storage is full" })).toBeVisible();
  expect(await storedKeys(page)).toEqual(before);
  await user.press("Saved games");
  await user.choose("Games");
  await user.click(user.dialog.getByRole("button", { name: "Delete" }));
  await user.choose("Deleted");
  await expect(user.records).toHaveText([/b3HP mini/]);
});

test("a full storage gives up what was deleted before it refuses", async ({ user, page }) => {
  await user.open();
  await fillStorage(page, `pentachess.deleted.${Date.now()}.game.1`);
  await user.type("b3");
  await user.press("Saved games");
  await expect(user.records).toHaveText([/b3/]);
});

test("all that release 0.1.0 kept in a browser and in an open tab is there after an update", async ({ user, page }) => {
  await user.open();
  await page.evaluate(({ local, session }) => {
    sessionStorage.clear();
    Object.assign(localStorage, local);
    Object.assign(sessionStorage, session);
  }, STORED);
  await page.reload();
  await expect(user.mainLine).toHaveText(["b3"]);
  await expect(page.getByRole("timer")).toHaveText(["2:30", "3:02"]);
  await user.visit("Analyse");
  await expect(page.locator(".comment")).toHaveText("Only loaded");
  await user.visit("Review");
  await expect(page.getByRole("columnheader")).toHaveText(["Ann", "Black"]);
  await user.visit("Puzzles");
  await expect(page.locator(".pager")).toContainText("Puzzle 3 ");
  await expect(user.button("Puzzle 2, solved")).toHaveCount(1);
  await user.press("Saved games");
  await user.choose("Analyses");
  await expect(user.records).toHaveCount(3);
  await user.click(user.records.last());
  await expect(page.locator(".variation .move")).toHaveText(["1.d3"]);
});

test("what version 1 stored opens whole", async ({ user }) => {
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

test("damaged records, and those of a later version, are left as they are", async ({ user }) => {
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
  await expect(tab.alert).toContainText("The last game could not be opened");
  await tab.type("b3");
  await tab.press("Settings");
  await tab.choose("Dark");
  await tab.press("Close", "Saved games");
  await expect(tab.page.getByText("Cannot be opened", { exact: true })).toHaveCount(4);
  expect(await stored(tab.page)).toMatchObject(records);
});

test("with storage switched off, the page says so and plays @evaluation", async ({ user, page }) => {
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
  await expect(user.alert).toContainText("storage is full or switched off");
});
