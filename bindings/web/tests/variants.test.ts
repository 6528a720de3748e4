import { writeFileSync } from "node:fs";
import { expect } from "@playwright/test";
import { Board, describeVariant, Engine, init, type PgnGame, readPgn, readVariants, variants } from "pentachess";
import { nodesOf, test } from "./gui.js";

const WIDE = "[wide:gardner]\nmaxFile = f\nstartFen = rnbqkr/pppppp/6/PPPPPP/RNBQKR w - - 0 1\n";
const FILE = `${WIDE}[queens:wide]\npromotionPieceTypes = q\n[drops:gardner]\npieceDrops = true\n`;

test.beforeAll(init);

test("every built-in variant has the native program's moves and search", async ({ native, inNode }) => {
  for (const { name, files, ranks, startFen } of variants()) {
    const board = new Board(name);
    const rows = startFen.split(" ")[0]?.split("/");
    expect([board.files, board.ranks, board.size]).toEqual([files, rows?.length, Math.max(files, ranks)]);
    const count = board.legalMoves.reduce((sum, { san }) => sum + board.play(san).legalMoves.length, 0);
    const choice = `setoption name UCI_Variant value ${name}`;
    expect((await native.ask(choice, "go perft 2")).at(-1)).toBe(`Nodes searched: ${count}`);
    const [ours, theirs] = await Promise.all([inNode.ask(choice, "go depth 6"), native.ask("go depth 6")]);
    expect(ours.slice(-2), name).toEqual(theirs.slice(-2));
  }
});

test("a file gives the variants that can be played, and the cause for the others", () => {
  const { variants: all, refused } = readVariants(Buffer.from(`\ufeff${FILE.replaceAll("\n", "\r\n")}`, "utf16le"));
  expect(all.slice(0, -2)).toEqual(variants());
  expect(all.at(-1)).toMatchObject({ name: "queens", files: 6, ranks: 5, rules: expect.stringContaining("queen") });
  expect(refused).toEqual([{ name: "drops", error: expect.stringMatching(/line 7.*pieceDrops/) }]);
  expect(describeVariant(all.at(-1)!.variant)).toEqual(all.at(-1));
  expect(() => readVariants("[mine:gardner]\nmaxRank = 9")).toThrow(/line 2.*maxRank/);
  expect(() => readVariants(5 as never)).toThrow("the definitions must be");
  expect(() => new Board(FILE as never)).toThrow("several variants");
  expect(() => new Board("wide" as never)).toThrow("unknown variant 'wide'");
});

test("a user's own variant goes with its game into PGN and into the engine", async () => {
  const board = new Board(WIDE).play("f3");
  const game = readPgn(board.pgn())[0] as PgnGame;
  expect(game).toMatchObject({ variant: board.variant, moves: [{ uci: "f2f3" }] });
  expect(readPgn('[Variant "wide"]\n\n1. f3 *', { preferred: WIDE })).toMatchObject([{ variant: board.variant }]);
  expect(Board.fromFen(board.fen, WIDE).variant).toBe(board.variant);
  expect(() => Board.fromFen(board.fen)).toThrow("no variant has that shape");
  const engine = await Engine.create();
  const result = await engine.search(board, { depth: 5 }).result;
  const review = await engine.review(game, { depth: 3 }).result;
  engine.terminate();
  expect(board.legalMoves).toContainEqual(result?.best);
  expect([result?.notes, review?.pgn.variant]).toEqual([[], board.variant]);
});

test("a king can be left to be taken, and a count decides at the limit", () => {
  const exposed = new Board("nthu", "k3r/5/5/5/P4/4K w - - 0 50").play("a3");
  expect(exposed).toMatchObject({ outcome: null, pliesLeft: 1, material: { white: 2, black: 6 } });
  const taken = exposed.play("Rxe1");
  expect(taken).toMatchObject({ kings: { white: null }, legalMoves: [], outcome: { reason: "king captured" } });
  expect([taken.history.at(-1)?.captured, taken.explainCheck(), taken.undo()]).toEqual(["king", null, exposed]);
  expect(taken.whyIllegal("a4")).not.toBeNull();
  expect(exposed.play("Kb6").outcome).toEqual({ winner: "black", result: "0-1", reason: "move limit" });
});

test("a repetition is seen however long ago the position stood", () => {
  const variant = "[patient:hpmini]\nnMoveRule = 0\nnFoldRule = 40";
  const moves = Array.from({ length: 4 * 39 }, (_, ply) => ["Nc3", "Ne3", "Nd1", "Nd5"][ply % 4]!);
  const board = moves.reduce((before, move) => before.play(move), new Board(variant));
  expect([board.undo().outcome, board.outcome?.reason]).toEqual([null, "repetition"]);
});

test("the Worker takes definitions as text, as the native program takes a file", async ({
  inBrowser,
  native,
}, info) => {
  writeFileSync(info.outputPath("variants.ini"), FILE);
  inBrowser.post({ variants: FILE });
  native.send(`setoption name VariantPath value ${info.outputPath("variants.ini")}`);
  const commands = ["uci", "setoption name UCI_Variant value queens", "position startpos moves f2f3", "go depth 8"];
  const [ours, theirs] = [await inBrowser.ask(...commands), await native.ask(...commands)];
  expect(ours.join("\n")).toMatch(/UCI_Variant.* var wide var queens$/m);
  expect(ours.join()).not.toContain("ERROR");
  expect([nodesOf(ours), ours.at(-1)]).toEqual([nodesOf(theirs), theirs.at(-1)]);

  for (const [wrong, cause] of [
    ["[mine:gardner]\nmaxRank = 9", /^info string ERROR: .*line 2.*maxRank/],
    [5, /^info string ERROR: variants must be a string/],
  ] as const) {
    inBrowser.post({ variants: wrong });
    expect((await inBrowser.ask("setoption name UCI_Variant value wide", "go perft 1")).join("\n")).toMatch(cause);
    expect(inBrowser.said.join("\n")).not.toContain("unknown variant");
  }
});

test("a board that has no network fetches none, and waits for none", async ({ inBrowser, site }) => {
  const said = await inBrowser.ask("setoption name UCI_Variant value 5x6chess", "eval", "go depth 5");
  expect(said.join()).not.toContain("goes on without");
  expect(site.requests.filter((name) => /6x6|8x8/.test(name))).toEqual([]);
});
