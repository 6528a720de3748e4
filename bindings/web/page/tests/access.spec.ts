import type { Page } from "@playwright/test";
import axe from "axe-core";
import { REVIEW_OF_A_BLUNDER, SHORT_GAME, expect, test } from "./user";

async function keys(page: Page, names: string) {
  for (const name of names.split(" ")) await page.keyboard.press(name);
}

async function expectSound(page: Page) {
  for (const colorScheme of ["light", "dark"] as const) {
    await page.emulateMedia({ colorScheme });
    const { violations } = await page.evaluate<axe.AxeResults>("axe.run({ resultTypes: ['violations'] })");
    expect(violations.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${colorScheme} ${id}: ${html}`))).toEqual([]);
  }
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(page.viewportSize()?.width);
}

test("a game is played from the keyboard alone, and spoken", async ({ user, page }) => {
  await user.playFriend();
  await user.button("Settings").focus();
  await keys(page, "Tab ArrowRight ArrowUp Enter");
  await expect(user.spoken).toContainText("Pawn on b2. Moves: b3.");
  await keys(page, "ArrowUp Space");
  await expect(user.square("b3")).toBeFocused();
  await expect(user.spoken).toContainText("White pawn b2 to b3.");
  await keys(page, "m a b 3 Enter e 1 e 3 Enter");
  await expect(user.spoken).toContainText("Black pawn a4 takes pawn on b3.");
  await expect(user.spoken).toContainText("the path is blocked");
  await keys(page, "Escape ArrowLeft");
  await expect(user.currentMove).toHaveText("b3");
  await keys(page, "Home");
  await expect(user.spoken).toContainText("Start position. White to move.");
  await keys(page, "End f h");
  await expect(page.getByRole("grid")).toHaveAccessibleName("Board, from black's side");
  await expect(user.spoken).toContainText("Hint: ");

  await user.button("New game").focus();
  await keys(page, "Enter");
  await expect(user.dialog).toBeVisible();
  await keys(page, "Escape");
  await expect(user.button("New game")).toBeFocused();
});

test("the analysis has keys for variations and the engine @evaluation", async ({ user, page }) => {
  await user.open(`#analyse?pgn=${encodeURIComponent('[FEN "k4/5/1K3/5/4R w"]\n1. Re4 (1. Rd1) *')}`);
  await keys(page, "v");
  await expect(user.currentMove).toHaveText("1.Rd1");
  await keys(page, "Home");
  await expect(user.status).toContainText("#1");
  await keys(page, "s b e");
  await expect(user.spoken).toContainText("Best line: Re5#.White rook e1 to e5, checkmate.");
  await expect(page.getByRole("switch", { name: "Engine" })).not.toBeChecked();
});

test("a screen reader's own click moves a piece @phone", async ({ user }) => {
  await user.playFriend();
  for (const square of ["b2", "b3"]) await user.square(square).dispatchEvent("click");
  await expect(user.mainLine).toHaveText(["b3"]);
});

test("the theme follows the system, unless one is chosen @phone", async ({ user, page }) => {
  const [light, dark] = ["rgb(241, 238, 234)", "rgb(23, 22, 20)"];
  await page.emulateMedia({ colorScheme: "dark" });
  await user.open();
  await expect(page.locator("body")).toHaveCSS("background-color", dark);
  await user.press("Settings");
  await user.choose("Light");
  await page.reload();
  await expect(page.getByRole("grid")).toBeVisible();
  await expect(page.locator("body")).toHaveCSS("background-color", light);
});

test("every screen fits, and passes an audit of accessibility in both themes @both @evaluation", async ({
  user,
  page,
}) => {
  await user.playFriend(...SHORT_GAME.slice(0, 4));
  await page.evaluate(axe.source);
  for (const step of [
    () => user.press("Explain the check"),
    () => user.press("Hide", "New game"),
    () => user.press("Close", "Share"),
    () => user.press("Close", "Saved games"),
    () => user.press("Close", "Analyse", "Set up"),
    async () => {
      await user.open(REVIEW_OF_A_BLUNDER);
      await user.press("Next mistake");
      await expect(page.getByRole("cell").last()).toHaveText(/%/);
    },
    async () => {
      await user.open("#analyse?fen=5/1b3/5/3R1/K1k2 w");
      await expect(user.status).toContainText("exact");
    },
    () => user.visit("Puzzles"),
  ]) {
    await step();
    await expectSound(page);
  }
  await expect(page.getByRole("grid")).toBeInViewport({ ratio: 1 });
});
