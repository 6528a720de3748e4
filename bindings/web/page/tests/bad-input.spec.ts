import { expect, test } from "./user";

const BAD = {
  FEN: [
    ["", /FEN is empty/],
    ["hello", /ranks/],
    ["5/5/5/5/5 w", /king/],
    ["k4/5/5/5/K3X w", /X/],
    ["k3R/5/5/5/K4 w", /check/],
  ],
  PGN: [
    ["", /no game/],
    ['[Variant "gardner"]\n\n1. b3 b9 *', /Line 3.*b9/],
    ['[Variant "shogi"]\n\n*', /shogi/],
    ['[FEN "k4/5 w"]\n\n*', /Line 1/],
    [`[Variant "hpmini"]\n\n${"Nc3 Ne3 Nd1 Nd5 ".repeat(501)}*`, /limit is 2000 half-moves/],
  ],
  Link: [
    ["nonsense", /#play, #analyse, #review or #puzzles/],
    ["#analyse?variant=shogi", /no variant “shogi”/],
    ["#analyse?variant=chess&fen=k4/5/5/5/K4+w", /not for the board of Chess 8×8/],
    ["#review?moves=b3+b4b2", /'b4b2' cannot be played: a pawn has no double step/],
    ["#analyse?moves=b3&ply=7", /no ply “7”/],
    ["#analyse?moves=b3&line=a2a3", /no line “a2a3”/],
    ["#analyse?moves=b3&side=left", /neither white nor black/],
    ["#analyse?pgn=1.+b9%E0%A4%A", /Line 1/],
    ["#analyse?mov", /no variant, fen, moves or pgn/],
    ["#play?fen=k3R/5/1K3/5/5+b", /already ended, by checkmate/],
    ["#puzzles?variant=petty", /no puzzles for Petty 5×6/],
    ["#analyse?variant=[mine:gardner]%0AmaxRank=9", /Line 2.*maxRank/],
    ["#puzzles?number=0", /numbers 1 to \d+/],
  ],
} as const;

for (const field of ["FEN", "PGN", "Link"] as const) {
  test(`a bad ${field} gets a message beside its field, and the game stays`, async ({ user, page }) => {
    await user.playFriend("b3");
    await user.press("Share");
    for (const [text, message] of BAD[field]) {
      await user.load(field, text);
      await expect(user.field(field)).toHaveAccessibleDescription(message);
      await expect(user.field(field)).toHaveValue(text);
    }
    await user.press("Close");
    await page.reload();
    await expect(page).toHaveURL(/#play$/);
    await expect(user.mainLine).toHaveText(["b3"]);
  });
}

test("a file that is too large, or no PGN at all, is refused", async ({ user, page }) => {
  await user.open("#analyse?moves=b3");
  await user.press("FEN, PGN");
  for (const [buffer, message] of [
    [Buffer.alloc(1_000_001, " "), /limit is 1 MB/],
    [Buffer.from([0x89, 0x50, 0x4e, 0x47, 0, 0xff, 0xfe]), /Line 1/],
  ] as const) {
    await page.locator("input[type=file]").setInputFiles({ name: "a.pgn", mimeType: "text/plain", buffer });
    await expect(user.field("PGN")).toHaveAccessibleDescription(message);
  }
  await expect(user.mainLine).toHaveText(["b3"]);
});

test("a bad link in the address bar can be mended, and loses nothing @phone", async ({ user }) => {
  await user.playFriend("b3");
  const tab = await user.newTab("#analyse?moves=d3+d9");
  await expect(tab.field("Link")).toHaveAccessibleDescription(/'d9' cannot be played/);
  await expect(tab.mainLine).toHaveText(["b3"]);
  await tab.load("Link", "#analyse?moves=d3");
  await expect(tab.mainLine).toHaveText(["d3"]);
  await tab.visit("Play");
  await expect(tab.mainLine).toHaveText(["b3"]);
});

test("names and comments stay text, however long", async ({ user, page }) => {
  const markup = "<i id=markup>&amp;</i>";
  const pgn = `[White "${markup}"]\n[Black "${"W".repeat(200)}"]\n[FEN "k4/5/1K3/5/4R w"]\n\n1. Re5# {${markup} ${"W".repeat(200)}} *`;
  async function expectText(selector: string) {
    await expect(page.locator(selector).first()).toContainText(markup);
    await expect(page.locator("#markup")).toHaveCount(0);
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(page.viewportSize()?.width);
  }
  await user.open(`#analyse?pgn=${encodeURIComponent(pgn)}`);
  await expectText(".caption");
  await expectText(".comment");
  await user.press("Previous move");
  await user.type("Re4");
  await user.press("Saved games");
  await expectText(".record");
  await user.press("Close", "Review");
  await expectText(".summary thead");
});
