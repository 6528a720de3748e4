import { readFileSync } from "node:fs";
import { extname, join } from "node:path";
import { gzipSync } from "node:zlib";
import { SITE } from "./site";
import { SHORT_GAME, WORKER, expect, test } from "./user";

test("a first visit can move at once, and gets an answer, a hint and a take-back @both", async ({ user, page }) => {
  await user.open();
  await expect(user.button("Take back")).toBeDisabled();
  await user.tap("b2", "b3");
  await expect(user.mainLine).toHaveCount(2);
  await user.press("Take back");
  await expect(user.mainLine).toHaveCount(0);
  await user.press("Hint");
  await expect(user.status).toContainText("Hint: try");
  const hint = (await page.locator("[data-arrow]").getAttribute("data-arrow")) ?? "";
  await user.type(hint);
  await expect(user.mainLine).toHaveCount(2);
  await expect(page.locator("[data-arrow]")).toHaveCount(0);
});

test("all that the engine's first move needs is a download of at most 1 MB", async ({ user, context }) => {
  const files = new Set<string>();
  context.on("request", (request) => files.add(/assets\/.*/.exec(request.url())?.[0] ?? "index.html"));
  await user.open();
  await user.type("b3");
  await expect(user.mainLine).toHaveCount(2);
  const needed = [...files].filter((name) => !name.endsWith(".tables"));
  expect(needed.map((name) => extname(name)).toSorted()).toEqual([".html", ".js", ".js", ".network", ".wasm"]);
  const sizes = needed.map((name) => gzipSync(readFileSync(join(SITE, name))).length);
  expect(sizes.reduce((sum, size) => sum + size)).toBeLessThanOrEqual(1_000_000);
});

test("the engine opens in every variant, at both ends of the ladder", async ({ user, page }) => {
  await user.open();
  for (const [board, level, size] of [
    ["Gardner 5×5", "1", 5],
    ["Los Alamos 6×6", "9", 6],
    ["Chess 8×8", "3", 8],
  ] as const) {
    await user.newGame(board, level, "Black");
    await expect(user.status).toContainText(`Your move${board}`);
    await expect(user.mainLine).toHaveCount(1);
    await expect(page.getByRole("gridcell")).toHaveCount(size * size);
    await expect(page.getByRole("gridcell").first()).toHaveAccessibleName(/^.1, white/);
  }
});

test("Move now ends a long thought, and a take-back drops one", async ({ user }) => {
  await user.open();
  await user.newGame("10", "10 min");
  await user.type("b3");
  await expect(user.status).toContainText("pentachess is thinking");
  await user.type("a3");
  await expect(user.advice).toHaveText("It is pentachess's move.");
  await user.press("Take back");
  await expect(user.mainLine).toHaveCount(0);
  await user.type("d3");
  await user.press("Move now");
  await expect(user.mainLine).toHaveText(["d3", /./]);
});

test("a move made during the engine's turn waits for it, unless it is cancelled or illegal", async ({ user, page }) => {
  await user.playFrom("rnqknr/pppppp/6/6/PPPPPP/RNQK1R b", "10", "10 min", "White");
  await user.tap("f1", "f3", "e3");
  await expect(page.locator(".square.premove")).toHaveCount(0);
  await user.drag("f1", "e1");
  await expect(user.square("e1")).toHaveAccessibleName("e1, empty, your next move");
  await user.press("Move now");
  await expect(user.mainLine).toHaveText([/./, "Re1"]);
  await user.tap("e1", "d3");
  await user.press("Move now");
  await expect(user.advice).toContainText("rook");
  await expect(user.mainLine).toHaveCount(3);
});

test("MCHESS replays its printed game", async ({ user }) => {
  await user.open();
  await user.newGame("Classics", "MCHESS");
  for (let ply = 0; ply < SHORT_GAME.length; ply += 2) {
    await user.type(SHORT_GAME[ply] ?? "");
    await expect(user.mainLine).toHaveCount(ply + 2);
  }
  await expect(user.mainLine).toHaveText(["a3", "bxa3", "c3", "axb2+", "Ka2", "bxc1=Q", "cxd4", "Qcxb1#"]);
  await expect(user.status).toContainText("MCHESS winsCheckmate.");
  await user.press("Review game");
  await expect(user.page.getByRole("columnheader")).toHaveText(["You", "MCHESS"]);
});

test("the SC3, the HP-67 and the queen's mate play too @phone", async ({ user, page }) => {
  await user.open();
  await user.newGame("Classics", "SC3", "2", "Black");
  await expect(page.locator(".player").first()).toHaveText("SC3level 2");
  await expect(user.mainLine).toHaveCount(1);
  await user.newGame("HP-67");
  await expect(user.mainLine).toHaveText(["e4"]);
  await user.type("Ke7");
  await expect(user.mainLine).toHaveText(["e4", "Ke7", "Qg4"]);
  await user.newGame("Queen and king");
  await expect(user.mainLine).toHaveCount(1);
  await expect(page.locator(".piece:not(.gone)")).toHaveCount(3);
  await expect(user.alert).toHaveCount(0);
});

test("the user can win, resign, and take either back", async ({ user }) => {
  await user.playFrom("k4/5/1K3/5/4R w", "1");
  await user.type("Re5");
  await expect(user.status).toContainText("You win!Checkmate.");
  await user.press("Take back", "Resign", "Play on");
  await expect(user.status).toContainText("Your move");
  await user.press("Resign", "Yes, resign");
  await expect(user.status).toContainText("Snail winsResignation.");
  await user.tap("e1");
  await expect(user.advice).toHaveText("The game is over.");
  await user.press("Take back");
  await expect(user.status).toContainText("Your move");
});

test("a repetition ends the game, and earlier moves can be looked at @phone", async ({ user, page }) => {
  await user.playFriend(..."Nc3 Ne3 Nd1 Nd5 Nc3 Ne3 Nd1".split(" "));
  await user.press("First move", "Next move");
  await user.expectPiece("c3", "white knight");
  await user.type("Ne3");
  await expect(user.advice).toContainText("This is an earlier position");
  await user.press("Last move", "Flip board");
  await expect(page.getByRole("gridcell").first()).toHaveAttribute("data-square", "e1");
  await user.type("Nd5");
  await expect(user.status).toContainText("DrawThreefold repetition.");
});

test("a recapture is premoved by tapping @phone", async ({ user }) => {
  const startEngine = await user.holdBack(WORKER);
  // Black's only move takes the rook.
  await user.playFrom("kR2R/pp3/2n2/5/K4 b", "1", "White");
  await user.tap("e5", "b5");
  await expect(user.square("b5")).toHaveAccessibleName("b5, white rook, your next move");
  startEngine();
  await expect(user.mainLine.nth(1)).toHaveText("Rxb5+");
});

test("a promotion is premoved with its piece @phone", async ({ user }) => {
  const startEngine = await user.holdBack(WORKER);
  await user.playFrom("k4/p2P1/5/5/4K b", "1", "White");
  await user.tap("d4", "d5");
  await user.press("Knight");
  await expect(user.square("d5")).toHaveAccessibleName("d5, empty, your next move");
  startEngine();
  await expect(user.mainLine.nth(1)).toHaveText(/^d5=N/);
});

test("Resign names the friend who resigns, and its question outlasts the engine's move", async ({ user, page }) => {
  await user.playFriend("b3");
  await user.press("Resign");
  await expect(user.status).toContainText("Black resigns?");
  await user.press("Yes, resign");
  await expect(user.status).toContainText("White wins");

  await user.newGame("Computer", "10", "10 min");
  await user.type("b3");
  await user.press("Resign");
  await page.keyboard.press("n");
  await expect(user.mainLine).toHaveCount(2);
  await user.press("Yes, resign");
  await expect(user.status).toContainText("pentachess wins");
});

test("queen and king never start with a mate in one", async ({ user, page }) => {
  await user.open();
  await user.press("New game");
  await user.choose("Classics", "Queen and king");
  // The first three draws are the king on b6, the queen on h2 and the black king on a8, where Qh8 mates.
  await page.evaluate(() => {
    const [draws, random] = [[17.5 / 64, 54.5 / 63, 0], Math.random];
    Math.random = () => draws.shift() ?? random();
  });
  await user.press("Start game");
  await expect(user.status).toContainText("Your move");
  await expect(user.mainLine).toHaveCount(1);
});

test("the SC3's levels are explained, and a hint names the piece to promote to", async ({ user }) => {
  // Only the knight mates.
  await user.open("#play?fen=bnn2/pkpP1/ppp2/5/4K w");
  await user.choose("Classics", "SC3", "3");
  await expect(user.dialog).toContainText("up to 44 seconds a move");
  await user.press("Start game", "Hint");
  await expect(user.status).toContainText("promote to a knight");
  await expect(user.spoken).toContainText("promote to a knight");
});

test("a flipped board is still flipped after a reload, on every screen", async ({ user, page }) => {
  await user.playFriend("b3");
  for (const screen of ["Play", "Analyse", "Review", "Puzzles"]) {
    await user.visit(screen);
    await user.expectBottom("white");
    await user.press("Flip board");
    await page.reload();
    await user.expectBottom("black");
  }
});
