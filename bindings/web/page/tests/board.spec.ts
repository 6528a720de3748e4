import { expect, test } from "./user";

const PAWN_ON_THE_FOURTH = "k4/3P1/5/5/K4 w";

test("moves are tapped, dragged and typed in any notation @both", async ({ user, page }) => {
  await user.playFriend();
  await user.tap("d1");
  await expect(page.locator(".square.target")).toHaveCount(2);
  await expect(user.square("c3")).toHaveAccessibleName("c3, empty, legal move");
  await user.tap("d1");
  await expect(page.locator(".square.target")).toHaveCount(0);
  await user.tap("d1", "b2", "b3");
  await user.drag("a4", "b3", async () => {
    await expect
      .poll(async () => (await user.centre(".piece.held")).x)
      .toBeCloseTo((await user.centre("[data-square=b3]")).x, 0);
  });
  await user.type("cxb3", "e4e3", "54-35");
  await expect(user.mainLine).toHaveText(["b3", "axb3", "cxb3", "e3", "Nxe3"]);
  await expect(page.locator(".square.last")).toHaveCount(2);
  await expect(user.square("e3")).toHaveAccessibleName("e3, white knight, last move");
  await expect(page.locator(".piece:not(.gone)")).toHaveCount(17);
  await expect(page.locator(".player").last().getByRole("img")).toHaveAccessibleName("Ahead by: pawn");
});

test("an illegal move says why, however it is made", async ({ user }) => {
  await user.playFriend();
  await user.drag("e1", "e3");
  await expect(user.advice).toHaveText("The path is blocked by the white pawn on e2.");
  await user.tap("a2", "b3");
  await expect(user.advice).toHaveText("A pawn moves diagonally only to capture.");
  await user.tap("a4");
  await expect(user.advice).toHaveText("It is White's move.");
  await user.type("a2a4");
  await expect(user.advice).toContainText("a pawn has no double step on the 5x5 board");
  await user.type("<b>é</b>");
  await expect(user.advice).toContainText("“<b>é</b>” cannot be played");
  await user.drag("a2", "nav");
  await expect(user.advice).toBeHidden();
  await expect(user.mainLine).toHaveCount(0);
});

test("a check is marked and explained", async ({ user, page }) => {
  await user.playFrom("rnbqkbnr/ppp1p1pp/5p2/1B1p4/4P3/2N5/PPPP1PPP/R1BQK1NR b KQkq - 1 3");
  await expect(user.square("e8")).toHaveAccessibleName("e8, black king, in check");
  await user.press("Explain the check");
  await expect(page.getByRole("note")).toContainText("in check from the white bishop on b5");
  await expect(page.getByRole("note")).toContainText("Not to d7");
  await expect(user.arrow("b5e8")).toHaveClass("bad");
  await expect(user.arrow("c7c6")).toHaveClass("answer");
  await user.type("c6");
  await expect(page.getByRole("note")).toBeHidden();
});

test("a promotion has a chooser, which can be left @phone", async ({ user, page }) => {
  await user.playFrom(PAWN_ON_THE_FOURTH);
  const choices = page.getByRole("dialog", { name: "Promote to" }).getByRole("button");
  await user.tap("d4", "d5");
  await expect(choices).toHaveCount(4);
  await page.locator(".promotion").click({ position: { x: 9, y: 9 } });
  await expect(choices).toHaveCount(0);
  await user.drag("d4", "d5");
  await user.press("Rook");
  await expect(user.mainLine).toHaveText(["d5=R+"]);
  await user.press("Take back");
  await user.type("d5");
  await expect(user.button("Queen")).toBeFocused();
  await page.keyboard.press("Enter");
  await expect(user.mainLine).toHaveText(["d5=Q+"]);
});

test("the chooser offers what the variant allows, from either side", async ({ user, page }) => {
  await user.playFrom("k5/6/6/K5/4p1/6 b", "A friend", "White");
  await user.tap("e2", "e1");
  await expect(page.locator(".promotion button")).toHaveCount(3);
  await user.press("Knight");
  await user.expectPiece("e1", "black knight");
});

test("castling and en passant move the other piece too", async ({ user }) => {
  await user.playFrom("4k3/8/8/8/1p6/8/P7/4K2R w K");
  await user.tap("a2", "a4", "b4", "a3");
  await user.drag("e1", "g1");
  await user.expectPiece("a4", "empty");
  await user.expectPiece("f1", "white rook");
  await expect(user.spoken).toContainText("White castles kingside.");
  await user.press("Take back");
  await user.drag("e1", "h1");
  await expect(user.mainLine.last()).toHaveText("O-O");
});

test("a piece slides, and the right button draws arrows", async ({ user, page }) => {
  await page.emulateMedia({ reducedMotion: "no-preference" });
  await user.playFriend();
  await page.evaluate(() =>
    addEventListener("transitionrun", ({ target, propertyName }) => {
      if (target instanceof HTMLElement && target.matches(".piece")) document.body.dataset.slid = propertyName;
    }),
  );
  await user.type("Nc3");
  await expect(page.locator("body")).toHaveAttribute("data-slid", "transform");

  await user.square("b4").hover();
  await page.mouse.down({ button: "right" });
  await user.square("c3").hover();
  await page.mouse.up({ button: "right" });
  await expect(user.arrow("b4c3")).toHaveClass("drawn");
  await user.tap("e3");
  await expect(user.arrow("b4c3")).toHaveCount(0);
});

test("the reason for a refusal is the real one", async ({ user }) => {
  await user.open("#analyse?fen=1n2k3/8/8/8/2b5/8/8/RN2K2R w KQ");
  await user.drag("e1", "h1");
  await expect(user.advice).toHaveText("The king would pass through check from the black bishop on c4.");
  await user.open("#analyse?fen=4k3/8/8/KPp4r/8/8/8/8 w - c6");
  await user.tap("b5", "c6");
  await expect(user.advice).toContainText("pinned to the king by the black rook on h5");
  await user.press("Set up");
  await user.drag("e8", "a6");
  await expect(user.alert).toContainText("The kings stand next to each other");
});
