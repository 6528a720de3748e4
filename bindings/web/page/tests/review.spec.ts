import { REVIEW_OF_A_BLUNDER, SHORT_GAME, expect, test } from "./user";

test("a review marks each mistake with the better line, on a graph and in a summary", async ({ user, page }) => {
  await user.open(REVIEW_OF_A_BLUNDER);
  await expect(user.status).toContainText("The review is ready");
  await expect(page.locator(".summary tbody td")).toHaveText(["0", "0", "0", "0", "1", "0", "12.5%", "0.0%"]);
  await expect(page.locator(".graph .dot")).toHaveClass("dot blunder");

  await user.press("Next mistake");
  await expect(user.currentMove).toHaveText("Kc3??");
  await expect(user.status).toContainText(
    /4\. Kc3 is a blunderWhite's chances fell from 100% to 50%\. Better was 4\.\sR/,
  );
  await expect(page.locator("[data-arrow]")).toHaveClass("good");
  await page.reload();
  await expect(user.currentMove).toHaveText("Kc3??");
  await page.locator(".variation .move").first().click();
  await expect(user.status).toContainText("Another line");

  await page.getByRole("slider").click({ position: { x: 2, y: 20 } });
  await expect(user.status).toContainText("White 100%, Black 0%");
  await user.press("Share, import");
  await expect(user.field("PGN")).toHaveValue(/Kc3 \$4[^]*\(\s*4\. R/);
});

test("the game in progress is reviewed by default, again after a reload, and a move opens the analysis @evaluation", async ({
  user,
  page,
}) => {
  await user.playFriend(...SHORT_GAME.slice(0, 2));
  await user.visit("Review");
  await page.reload();
  await expect(page.getByRole("cell").last()).toHaveText(/%/);
  await expect(user.mainLine).toHaveCount(2);
  await user.tap("d1", "e3");
  await expect(page).toHaveURL(/#analyse$/);
  await expect(user.currentMove).toHaveText("1.Ne3");
  await user.visit("Play");
  await user.type("bxa3");
  await user.visit("Review");
  await expect(user.mainLine).toHaveCount(3);
});

test("with no game, Review asks for one and takes a PGN", async ({ user, page }) => {
  await user.open("#review");
  await user.press("Import a PGN");
  await user.load("PGN", '[White "Ann"]\n[FEN "k4/5/1K3/5/4R w"]\n\n1. Re5# 1-0');
  await expect(user.status).toContainText("No mistakes found");
  await expect(page.getByRole("columnheader")).toHaveText(["Ann", "Black"]);
});

test("a review shows its own signs, and the PGN keeps the game's", async ({ user, page }) => {
  const pgn = '[FEN "k4/5/1K3/5/4R w"]\n1. Re4?? Kb5 2. Rc4 Ka5 3. Ra4+ Kb5 4. Kc3! Kxa4';
  await user.open(`#review?pgn=${encodeURIComponent(pgn)}`);
  await expect(page.getByRole("cell").last()).toHaveText(/%/);
  await user.press("Next mistake");
  await expect(user.currentMove).toHaveText("Kc3??");
  await expect(page.locator(".badge")).toHaveText("??");
  await expect(user.mainLine.first()).toHaveText("Re4");
  await user.press("Share, import");
  expect(await user.sharedPgn()).toMatch(/Re4 \$4.*Kc3 \$1/);
});

test("Share during a review waits for the annotations", async ({ user, page }) => {
  const release = await user.holdBack(/\.tables$/);
  await user.open(REVIEW_OF_A_BLUNDER);
  await expect(user.status).toContainText("Reviewing");
  await user.press("Share, import");
  await expect(user.button("Download")).toBeDisabled();
  release();
  await expect(page.getByRole("textbox", { name: "PGN" })).toHaveValue(/Kc3 \$4/);
});

test("a review without its tables says so, and gives no other verdicts", async ({ user, page, site }) => {
  site.unreachable = /\.tables$/;
  await user.open(REVIEW_OF_A_BLUNDER);
  await expect(user.alert).toContainText("tables could not be loaded");
  await expect(page.getByRole("cell").last()).toHaveText("–");
  site.unreachable = undefined;
  await user.press("Try again");
  await expect(page.getByRole("cell", { name: "12.5%" })).toBeVisible();
});
