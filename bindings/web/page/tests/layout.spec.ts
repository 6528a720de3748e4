import type { Locator } from "@playwright/test";
import { launchOptions } from "../../tests/site.js";
import { REVIEW_OF_A_BLUNDER, SHORT_GAME, type User, expect, test } from "./user";

// Playwright hides them otherwise.
test.use({ launchOptions: { ...launchOptions, ignoreDefaultArgs: ["--hide-scrollbars"] } });

async function expectWithBoard({ page }: User, ...parts: Locator[]) {
  for (const part of [page.getByRole("grid"), ...parts]) await expect(part).toBeInViewport({ ratio: 0.98 });
  expect(await page.evaluate(() => document.documentElement.scrollHeight)).toBe(page.viewportSize()?.height);
}

test("the board and all that it says are in sight together, and no row moves @phone", async ({ user, page }) => {
  const rows = () => Promise.all([".board", ".tools", ".stepper"].map((row) => user.centre(row)));
  await user.playFriend();
  const before = await rows();
  await user.type(...SHORT_GAME.slice(0, 4), "e3");
  await expectWithBoard(user, user.advice, user.currentMove);
  expect(await rows()).toEqual(before);
  await user.type(...SHORT_GAME.slice(4));
  expect(await rows()).toEqual(before);

  for (const [width, height, leastSide] of [
    [667, 375, 260],
    [768, 1024, 600],
    [390, 664, 380],
    [360, 560, 280],
  ] as const) {
    await page.setViewportSize({ width, height });
    await user.open(REVIEW_OF_A_BLUNDER);
    await user.press("Next mistake");
    await expectWithBoard(user, user.status.locator("p"), user.button("Next mistake"), user.currentMove);
    await user.visit("Play");
    await expectWithBoard(user, user.status.getByText("Black wins"), user.button("New game"), user.currentMove);
    expect((await page.getByRole("grid").boundingBox())?.width).toBeGreaterThan(leastSide);
  }

  await user.press("Play again");
  await expect(user.status).toContainText("White to move");
  await expect(user.mainLine).toHaveCount(0);
});

test("a double tap never lands on what the first tap brought up @phone", async ({ user }) => {
  await user.playFriend("b3");
  await user.press("Resign");
  await user.doubleTap(user.button("Yes, resign"));
  await expect(user.status).toContainText("White wins");
  await user.doubleTap(user.button("New game"));
  await expect(user.dialog).toBeVisible();
  await user.doubleTap(user.button("Start game"));
  await expect(user.field("Type a move")).not.toBeFocused();
});

test("a press on a dialog's scrollbar does not close it", async ({ user, page }) => {
  await page.setViewportSize({ width: 900, height: 400 });
  await user.open();
  await user.press("Share");
  const sheet = page.locator(".sheet");
  const bar = await sheet.evaluate((box: HTMLElement) => ({ left: box.clientWidth, right: box.offsetWidth }));
  expect(bar.right).toBeGreaterThan(bar.left);
  await sheet.click({ position: { x: (bar.left + bar.right) / 2, y: 270 } });
  await expect.poll(() => sheet.evaluate((box) => box.scrollTop)).toBeGreaterThan(0);
  await expect(user.dialog).toBeVisible();
});
