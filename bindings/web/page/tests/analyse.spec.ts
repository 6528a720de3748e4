import { readFile } from "node:fs/promises";
import { expect, test } from "./user";

const ANNOTATED = `[White "Ann"]\n[Black "Bob"]\n[Variant "gardner"]\n\n1. b3! {A good start} (1. d3 cxd3 (1... exd3)) 1... cxb3 *`;

test("the best lines have a bar, SAN and arrows, and can be played @evaluation", async ({ user, page }) => {
  await user.open("#analyse?fen=k4/pp3/5/PP3/K2RR w");
  const lines = page.getByRole("list", { name: "Best lines" }).getByRole("listitem");
  await expect(user.status).toContainText("#1");
  await expect(lines).toHaveText([/#11.\sR[de]5#/, /#11.\sR[de]5#/, /1\./]);
  await expect(user.arrow("d1d5")).toHaveCount(1);
  await expect(page.getByRole("meter")).toHaveAttribute("aria-valuenow", "100");
  await lines.first().getByRole("button").click();
  await expect(user.status).toContainText("1-0Checkmate.");
  await user.press("Previous move");
  await page.getByRole("switch", { name: "Engine" }).uncheck();
  await expect(lines).toHaveCount(0);
  await expect(page.locator("[data-arrow]")).toHaveCount(0);
});

test("scores are from White's side @evaluation", async ({ user, page }) => {
  await user.open("#analyse?fen=k2rr/pp3/5/PP3/K4 b");
  await expect(user.status).toContainText("#−1");
  await expect(page.getByRole("meter")).toHaveAttribute("aria-valuenow", "0");
});

test("a table position gives the exact value of every move @evaluation", async ({ user, page }) => {
  await user.open("#analyse?fen=5/1b3/5/3R1/K1k2 w");
  const moves = page.getByRole("list", { name: "Exact value of each move" }).getByRole("button");
  await expect(moves).toHaveCount(9);
  await expect(moves.first()).toHaveText(/Mate in 31/);
  await expect(moves.filter({ hasText: "Rd3" })).toHaveText("Rd3 Mate in 32");
  await expect(moves.filter({ hasText: "Ra2" })).toHaveText("Ra2 Draw");
  await moves.filter({ hasText: "Re2" }).click();
  await expect(moves.first()).toHaveText(/Mated in 30/);
});

test("variations are added, promoted and deleted @evaluation", async ({ user, page }) => {
  await user.open("#analyse");
  await user.type("b3", "axb3");
  await user.press("Previous move");
  await user.tap("c4", "b3", "a2", "b3");
  await expect(page.locator(".variation .move")).toHaveText(["1…cxb3", "2.axb3"]);
  await user.press("Main line");
  await expect(user.mainLine).toHaveText(["b3", "cxb3", "axb3"]);
  await page.locator(".variation .move").click();
  await user.expectPiece("a4", "empty");
  await user.press("Delete");
  await expect(page.locator(".variation")).toHaveCount(0);
  await expect(user.currentMove).toHaveText("b3");
});

test("the editor builds a position, and says what is wrong with it @both @evaluation", async ({ user, page }) => {
  await user.open("#analyse");
  await user.press("Set up", "Empty board");
  await expect(user.alert).toContainText("king");
  await expect(user.button("Analyse this position")).toBeDisabled();
  await user.press("White king");
  await user.tap("b3");
  await user.drag("[aria-label='Black king']", "a5");
  await user.press("White rook");
  await user.tap("c1", "d1", "d2");
  await user.press("Remove pieces");
  await user.tap("c1");
  await user.press("Move pieces");
  await user.drag("d2", "nav");
  await user.tap("d1", "e5");
  await expect(user.alert).toContainText("check");
  await user.drag("e5", "e1");
  await expect(page.locator("code")).toHaveText("k4/5/1K3/5/4R w - - 0 1");
  await user.press("Analyse this position");
  await expect(user.status).toContainText("#1");
  await user.press("Play on", "Start game");
  await user.type("Re5");
  await expect(user.status).toContainText("You win!");
});

test("the editor changes board, turn and castling, or nothing if it is left", async ({ user, page }) => {
  await user.open("#analyse?moves=b3");
  await user.press("Set up");
  await page.getByRole("combobox", { name: "Game" }).selectOption("chess");
  await user.choose("Black");
  await page.getByRole("switch", { name: "White O-O-O" }).uncheck();
  await expect(page.locator("code")).toHaveText("rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR b Kkq - 0 1");
  await user.press("Cancel");
  await expect(user.mainLine).toHaveText(["b3"]);
});

test("FEN and PGN go in and out, with variations and comments", async ({ user, page, context }) => {
  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  await user.open("#analyse");
  await user.press("FEN, PGN");
  await user.load("FEN", "  k5/6/6/6/6/K4R b  ");
  await expect(page.getByRole("gridcell")).toHaveCount(36);
  await user.press("FEN, PGN", "Copy FEN");
  await expect(user.button("Copied")).toBeVisible();
  expect(await page.evaluate(() => navigator.clipboard.readText())).toBe("k5/6/6/6/6/K4R b - - 0 1");

  await user.load("PGN", ANNOTATED);
  await expect(user.mainLine).toHaveText(["b3!", "cxb3"]);
  await expect(page.locator(".variation .move")).toHaveText(["1.d3", "cxd3", "1…exd3"]);
  await expect(page.locator(".comment")).toHaveText("A good start");
  await user.press("FEN, PGN");
  const [download] = await Promise.all([page.waitForEvent("download"), user.press("Download")]);
  const pgn = await readFile(await download.path(), "utf8");
  expect(pgn).toContain('[White "Ann"]');
  expect(pgn.replaceAll(/\s/g, "")).toContain("1.b3$1{Agoodstart}(1.d3cxd3(1...exd3))1...cxb3*");
});

test("a file as Windows saves it offers each of its games", async ({ user, page }) => {
  const text = `\ufeff${ANNOTATED}\n\n[White "Bad"]\n\n1. b9 *\n\n[White "Zoë"]\n\n1. e4 e5 1-0\n`.replaceAll(
    "\n",
    "\r\n",
  );
  await user.open("#analyse");
  for (const buffer of [Buffer.from(text), Buffer.from(text, "utf16le"), Buffer.from(text.slice(1), "latin1")]) {
    await user.press("FEN, PGN");
    await page.locator("input[type=file]").setInputFiles({ name: "a.pgn", mimeType: "text/plain", buffer });
    await expect(user.dialog.getByRole("listitem")).toHaveText([/Ann – Bob/, /Game 2 cannot be read. Line 9/, /Zoë/]);
    await user.click(page.getByRole("button", { name: "Zoë" }));
    await expect(user.mainLine).toHaveText(["e4", "e5"]);
  }
});

test("a link carries the game, the place in it and the side", async ({ user, site }) => {
  await user.open("#analyse?variant=gardner&moves=b2b3+c4b3");
  await user.press("Previous move", "Flip board", "FEN, PGN");
  const hash = "#analyse?variant=gardner&moves=b2b3+c4b3&ply=1&side=black";
  await expect(user.field("Link")).toHaveValue(site.url + hash);
  const pupil = await user.newTab(hash);
  await expect(pupil.currentMove).toHaveText("b3");
  await expect(pupil.page.getByRole("grid")).toHaveAccessibleName("Board, from black's side");

  await user.load("PGN", ANNOTATED);
  await user.page.locator(".variation .move").last().click();
  await user.press("FEN, PGN");
  await pupil.page.goto(await user.field("Link").inputValue());
  await expect(pupil.currentMove).toHaveText("1…exd3");
  await expect(pupil.page.locator(".caption")).toHaveText("Ann – Bob");
  await expect(pupil.page.locator(".comment")).toHaveText("A good start");
});

test("analysing a game leaves it alone, and Back returns to it @phone", async ({ user, page }) => {
  await user.playFriend("b3");
  await user.press("Analyse");
  await user.type("axb3");
  await expect(user.mainLine).toHaveCount(2);
  await page.goBack();
  await expect(user.status).toContainText("Black to moveHP mini");
  await expect(user.mainLine).toHaveText(["b3"]);
});

const linkTo = (pgn: string) => `#analyse?pgn=${encodeURIComponent(`[Variant "hpmini"]\n${pgn}`)}`;

test("a variation keeps its opening comment when it becomes the main line", async ({ user, page }) => {
  await user.open(linkTo("1. b3 ({First} 1. d3) axb3 ({Second} 1... cxb3) *"));
  await user.press("Delete");
  await expect(page.locator(".comment")).toHaveText(["Second", "First"]);
  await user.click(page.locator(".variation .move"));
  await user.press("Main line");
  await page.reload();
  await user.press("FEN, PGN");
  expect(await user.sharedPgn()).toMatch(/First ?} 1\. d3 \( ?1\. b3 { ?Second/);
});

test("a game's result and signs are shown, and a move after its end leaves the result alone", async ({
  user,
  page,
}) => {
  await user.open(linkTo("1. b3 $14 axb3 $1 $200 0-1"));
  await expect(user.mainLine).toHaveText(["b3 +=", "axb3! $200"]);
  await expect(page.locator(".result")).toHaveText("0-1");
  await user.type("cxb3", "cxb3");
  await page.reload();
  await expect(page.locator(".variation .move")).toHaveText(["1…axb3", "2.cxb3", "cxb3"]);
  await expect(user.currentMove).toHaveText("cxb3");
  await user.press("FEN, PGN");
  expect(await user.sharedPgn()).toContain('[Result "0-1"]');
});

test("two variations that start with the same move each have a link", async ({ user }) => {
  const link = linkTo("1. b3 (1. d3 cxd3) (1. d3 exd3) *");
  await user.open(`${link}&line=d2d3+e4d3`);
  await expect(user.currentMove).toHaveText("exd3");
  await user.press("Previous move", "FEN, PGN");
  const pupil = await user.newTab();
  await pupil.page.goto(await user.field("Link").inputValue());
  await pupil.press("Next move");
  await expect(pupil.currentMove).toHaveText("exd3");
});

test("a null move passes the turn, and can be played on from, reloaded and reviewed", async ({ user, page }) => {
  await user.open(linkTo("1. b3 axb3 (1... -- 2. bxc4) 2. -- bxc2 *"));
  await expect(user.mainLine).toHaveText(["b3", "axb3", "--", "bxc2"]);
  await user.click(page.locator(".variation .move").first());
  await expect(user.spoken).toContainText("Black passes.");
  await user.type("bxa4");
  await page.reload();
  await user.expectPiece("a4", "white pawn");
  await user.press("Review");
  await expect(page.getByRole("cell").last()).toHaveText(/%/);
  await user.press("Last move");
  await expect(user.status).toContainText("Not reviewed");
});

test("a bad move in a variation is kept as a comment, and the user is told", async ({ user, page }) => {
  await user.open(linkTo("1. b3 (1. d3 Qa1 2. e3) *"));
  await expect(user.alert).toContainText("Qa1");
  await expect(page.locator(".variation .comment")).toContainText("e3");
});
