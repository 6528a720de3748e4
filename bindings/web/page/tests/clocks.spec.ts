import { type User, expect, test } from "./user";

/** Leaves Black to move, with 30 of its 180 seconds spent. */
async function startWithClock(user: User, fen = "kqbnr/ppppp/5/PPPPP/KQBNR w", move = "b3") {
  await user.page.clock.install();
  await user.open(`#play?fen=${fen}`);
  await user.choose("A friend");
  await user.page.getByLabel("Clock").selectOption("3+2");
  await user.press("Start game");
  await user.stopTime();
  await user.type(move);
  await user.page.clock.fastForward(30_000);
}

test("clocks count, add the increment, survive a reload and fall @phone", async ({ user, page }) => {
  await startWithClock(user);
  await expect(user.clock("Black")).toHaveText("2:30");
  await expect(user.clock("White")).toHaveText("3:02");
  await page.reload();
  await expect(user.clock("Black")).toHaveText("2:30");
  await page.clock.fastForward(151_000);
  await expect(user.status).toContainText("White winsTime ran out.");
  await expect(user.clock("Black")).toHaveText("0:00.0");
  await user.press("Take back");
  await expect(user.clock("Black")).toHaveText("3:00");
});

test("a flag that falls against a lone king is a draw", async ({ user, page }) => {
  await startWithClock(user, "k4/5/5/5/K3R b", "Kb5");
  await page.clock.fastForward(151_000);
  await expect(user.status).toContainText("DrawTime ran out, but the other side cannot mate.");
});

test("no way of leaving a game gives time back", async ({ user, page }) => {
  await startWithClock(user);
  await user.press("Resign", "Yes, resign", "Take back");
  await expect(user.clock("Black")).toHaveText("2:30");

  await page.clock.fastForward(10_000);
  await user.newGame();
  await user.press("Saved games");
  await user.click(user.records.first());
  await expect(user.clock("Black")).toHaveText("2:20");

  await user.press("Resume");
  await page.clock.fastForward(10_000);
  await page.close();
  const later = await user.newTab();
  await expect(later.clock("Black")).toHaveText("2:10");
});

test("time away from the page is not charged", async ({ user, page }) => {
  await startWithClock(user);
  // What a browser tells a page that it keeps for the Back button, which it does not do under a test's control.
  const tell = (type: string) =>
    page.evaluate((name) => dispatchEvent(new PageTransitionEvent(name, { persisted: true })), type);
  await tell("pagehide");
  await page.clock.fastForward(600_000);
  await tell("pageshow");
  await page.clock.fastForward(5000);
  await expect(user.clock("Black")).toHaveText("2:25");

  await page.goto("about:blank");
  await page.clock.fastForward(600_000);
  await page.goBack();
  await expect(user.clock("Black")).toHaveText("2:25");
});

test("the clocks run only in the tab that plays", async ({ user, page }) => {
  await startWithClock(user);
  const other = await user.newTab();
  await page.clock.fastForward(20_000);
  await expect(other.status).toContainText("The clocks are stopped");
  await other.press("Resume");
  await expect(other.clock("Black")).toHaveText("2:10");

  await other.type("axb3");
  await page.clock.fastForward(150_000);
  await expect(user.status).toContainText("The clocks are stopped");
  await expect(other.clock("White")).toHaveText("0:32");
  await other.press("Saved games");
  await expect(other.records).toHaveText([/axb3.*unfinished/]);
});

test("the engine plays against a clock", async ({ user, page }) => {
  await user.open();
  await user.press("New game");
  await page.getByLabel("Clock").selectOption("30+0");
  await user.press("Start game");
  await user.type("b3");
  await expect(user.mainLine).toHaveCount(2);
  await expect(user.clock("Black")).toHaveText(/^2\d:\d\d$/);
});
