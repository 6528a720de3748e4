import { Board, init, variants } from "pentachess";
import { User, expect, test } from "./user";

/** The king castles by one step, and a pawn becomes only a rook. */
const WIDE = `[wide:gardner]
maxFile = h
maxRank = 4
promotionRegionWhite = *4
promotionPieceTypes = r
castling = true
castlingKingsideFile = f
startFen = 1k6/6P1/8/4K2R w K - 0 1`;

const TALL = `[tall:gardner]
maxFile = d
maxRank = 8
promotionRegionWhite = *8
startFen = rqkr/pppp/4/4/4/4/PPPP/RQKR w - - 0 1`;

const link = (screen: string, fields: Record<string, string>) => `#${screen}?${new URLSearchParams(fields)}`;

/** The board has square squares, a piece stands on its own square, and all is in sight with the status. */
async function expectShape({ page, status }: User, files: number, ranks: number) {
  await expect(page.getByRole("gridcell")).toHaveCount(files * ranks);
  await expect(page.getByRole("grid").getByRole("row")).toHaveCount(ranks);
  for (const part of [page.getByRole("grid"), status]) await expect(part).toBeInViewport({ ratio: 0.98 });
  const boxes = (selector: string) =>
    page.locator(selector).evaluateAll((all) => all.map((each) => each.getBoundingClientRect().toJSON() as DOMRect));
  const [squares, pieces] = [await boxes(".square.occupied"), await boxes(".piece:not(.gone)")];
  expect(pieces).toHaveLength(squares.length);
  for (const { x, y, width, height } of squares) {
    expect(Math.abs(width - height)).toBeLessThan(1);
    expect(pieces.some((piece) => Math.hypot(piece.x - x, piece.y - y, piece.height - height) < 2)).toBe(true);
  }
}

test.beforeAll(init);

test("every built-in game is a choice with its picture and its rules @phone", async ({ user, page }) => {
  await user.open();
  await user.press("New game");
  await user.click(page.getByRole("button", { name: "Change" }));
  const cards = page.getByRole("list", { name: "Games" }).getByRole("button");
  await expect(cards).toHaveCount(variants().length);
  const pictures = await cards.locator(".diagram").evaluateAll((all) =>
    all.map((diagram) => {
      const { width, height } = diagram.getBoundingClientRect();
      return [(width / height).toFixed(1), diagram.children.length, diagram.querySelectorAll(".figure").length].join();
    }),
  );
  const starts = variants().map(({ name, files, ranks }) =>
    [(files / ranks).toFixed(1), files * ranks, Object.keys(new Board(name).pieces).length].join(),
  );
  expect(pictures.toSorted()).toEqual(starts.toSorted());
  await expect(cards.filter({ hasText: "NTHU 5×6" })).toContainText("Take the king to win");

  await user.click(cards.filter({ hasText: "Microchess 4×5" }));
  await user.choose("Black");
  await user.press("Start game");
  await expect(user.status).toContainText("Your moveMicrochess 4×5");
  await expect(user.mainLine).toHaveCount(1);
  await expectShape(user, 4, 5);

  await user.press("New game");
  await user.choose("Classics", "MCHESS");
  await user.click(page.getByRole("button", { name: "Change" }));
  await expect(cards.locator("strong")).toHaveText(["HP mini 5×5", "Gardner 5×5", "Baby 5×5", "Mallett 5×5"]);
});

test("a board that is not square is drawn and played in every view @both @evaluation", async ({ user, page }) => {
  await user.open();
  await user.newGame("A friend", "Chess Attack 5×6");
  await user.drag("b2", "b4");
  await user.press("Flip board");
  await user.tap("a5", "b4", "a2", "a4");
  await user.drag("b4", "a3");
  await expect(user.mainLine).toHaveText(["b4", "axb4", "a4", "bxa3"]);
  await user.expectPiece("a4", "empty");
  await expectShape(user, 5, 6);

  await user.press("Review game");
  await expect(page.getByRole("cell").last()).toHaveText(/%/);
  await expectShape(user, 5, 6);
  await user.press("Analyse");
  await expect(user.status).toContainText("depth");
  await expect(page.locator(".arrows")).toHaveAttribute("viewBox", "0 0 5 6");
  await expectShape(user, 5, 6);

  await user.press("Set up", "White queen");
  await user.tap("e4");
  await expectShape(user, 5, 6);
  await expect(page.locator(".castling label")).toHaveText(["White O-O-O", "Black O-O-O"]);
  await page.getByRole("combobox", { name: "Game" }).selectOption("petty");
  await expect(page.locator("code")).toHaveText("rnbqk/ppppp/4Q/5/PPPPP/RNBQK w - - 0 1");
  await user.press("Analyse this position", "FEN, PGN");

  const pupil = await user.newTab(new URL(await user.field("Link").inputValue()).hash);
  await pupil.expectPiece("e4", "white queen");
  await pupil.press("Saved games");
  await expect(pupil.records).toHaveText([/Petty 5×6/, /Chess Attack 5×6/]);
  await expect(pupil.records.first().locator(".diagram > span")).toHaveCount(30);
});

test("the widest and the tallest board fit every window", async ({ user, page }) => {
  await user.open(link("play", { variant: TALL }));
  await user.press("Start game");
  await user.open(link("analyse", { variant: WIDE }));
  for (const [width, height] of [
    [1280, 800],
    [768, 1024],
    [667, 375],
    [360, 560],
  ] as const) {
    await page.setViewportSize({ width, height });
    await user.visit("Play");
    await expectShape(user, 4, 8);
    await user.visit("Analyse");
    await expectShape(user, 8, 4);
  }
});

test("a king can be left to be taken, and its capture ends the game @evaluation", async ({ user, page }) => {
  await user.open(link("play", { variant: "nthu", fen: "k3r/5/5/5/P4/4K w - - 0 1" }));
  await user.choose("A friend");
  await user.press("Start game", "Explain the check");
  await expect(user.status).toContainText("NTHU 5×6 · 50 moves left · material: White 2, Black 6");
  await expect(page.locator("[data-arrow].answer")).toHaveCount(2);
  await user.tap("a2", "a3", "e6", "e1");
  await expect(user.status).toContainText("Black winsWhite's king is taken.");
  await page.reload();
  await user.press("Review game");
  await expect(page.getByRole("cell").last()).toHaveText(/%/);
  await user.press("Last move");
  await expect(user.status).toContainText("White's king is taken.");
  await user.press("Analyse");
  await expect(user.status).toContainText("0-1White's king is taken.");
  await user.type("a4");
  await expect(user.advice).toContainText("cannot be played");
  await user.press("Previous move");
  await expect(user.arrow("e6e1")).toHaveClass("best");
});

test("a king that castles without moving does so only when it is dropped on its rook", async ({ user }) => {
  const variant = "[still:gardner]\ncastling = true\ncastlingQueensideFile = c\nstartFen = 4k/5/5/5/R1K2 w Q - 0 1";
  await user.open(link("analyse", { variant }));
  await user.tap("c1", "c1");
  await expect(user.mainLine).toHaveCount(0);
  await user.drag("c1", "a1");
  await expect(user.mainLine).toHaveText(["O-O-O"]);
  await user.expectPiece("d1", "white rook");
});

test("every new ending is worded @evaluation", async ({ user }) => {
  const own = (keys: string) => `[mine:gardner]\n${keys}`;
  const shuffle = "Nc3 Ne3 Nd1 Nd5 ";
  await user.open();
  for (const [variant, fen, moves, words] of [
    ["nthu", "k3r/5/5/5/P4/3K1 b - - 0 50", "Kb6", "0-1Black has more material at the move limit, 6 to 2."],
    ["nthu", "k3r/5/5/5/5/R2K1 b - - 0 50", "Kb6", "½-½The move limit is reached, with equal material."],
    ["concordia", "k3r/5/5/P4/3K1 w - - 19 20", "a3", "½-½10 moves each without progress."],
    [own("plyLimit = 2"), "", "b3 e3", "½-½The move limit is reached."],
    [own("stalemateValue = loss"), "k4/5/3Q1/5/4K w", "Qb3", "1-0Black has no move."],
    [own("nFoldRule = 2"), "kqbnr/ppppp/5/PPPPP/KQBNR w", shuffle, "½-½Repetition."],
  ] as const) {
    await user.open(link("analyse", { variant, fen, moves }));
    await expect(user.status).toContainText(words);
  }
  await user.open(link("analyse", { variant: "nthu", fen: "k3r/5/5/5/P4/3K1 w - - 0 50" }));
  await expect(user.status).toContainText("0-1White to move");
});

test("a user's own game is played, stored and shared without its file", async ({ user, page, browser, site }) => {
  await user.open();
  await user.press("New game");
  await user.click(page.getByRole("button", { name: "Change" }));
  await user.press("Load Definition");
  const own = page.getByRole("list", { name: "Your games" }).getByRole("button");
  await expect(own).toHaveText([/wide 6×5/]);
  await page.getByRole("textbox", { name: "Your own rules" }).fill("[bad:gardner]\nmaxRank = 9");
  await user.press("Load Definition");
  await expect(user.alert.filter({ hasText: /./ })).toContainText(/Line 2.*maxRank/);
  const buffer = Buffer.from(`\ufeff${WIDE}\n[drops:gardner]\npieceDrops = true`.replaceAll("\n", "\r\n"));
  await page.locator("input[type=file]").setInputFiles({ name: "variants.ini", mimeType: "text/plain", buffer });
  await expect(page.locator("details")).toContainText(/drops: Line 10.*pieceDrops/);
  await user.click(own);
  await user.choose("1");
  await user.press("Start game");

  await user.tap("e1", "h1");
  await expect(user.mainLine).toHaveText(["O-O", /K/]);
  await user.expectPiece("f1", "white king");
  await user.press("Take back");
  await user.tap("g3", "g4");
  await expect(user.mainLine).toHaveText(["g4=R+", /K/]);
  const moves = await user.mainLine.allTextContents();
  await user.press("Share");
  const [address, pgn] = [await user.field("Link").inputValue(), await user.field("PGN").inputValue()];
  await page.close();

  const later = await user.newTab();
  await expect(later.status).toContainText("wide 8×4");
  await expect(later.mainLine).toHaveText(moves);
  await later.press("Review game");
  await expect(later.page.getByRole("cell").last()).toHaveText(/%/);

  const pupil = new User(await browser.newPage(), site.url, false);
  await pupil.open("#analyse");
  await pupil.press("FEN, PGN");
  await pupil.load("PGN", pgn);
  await expect(pupil.mainLine).toHaveText(moves);
  await pupil.page.close();

  const friend = new User(await browser.newPage(), site.url, false);
  await friend.open(new URL(address).hash);
  await friend.page.reload();
  await expect(friend.mainLine).toHaveText(moves);
  await friend.press("Set up", "White rook");
  await friend.tap("d1");
  await friend.page.reload();
  await friend.press("Analyse this position", "FEN, PGN");
  await expect(friend.dialog).toContainText("pawns promote only to a rook");
  await expect(friend.field("Link")).toHaveValue(/variant=%5Bwide/);
  await friend.page.close();
});
