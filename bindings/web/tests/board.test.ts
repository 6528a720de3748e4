import { expect, test } from "@playwright/test";
import { Board, init, type PgnGame, readPgn, variants, writePgn } from "pentachess";

test.beforeAll(init);

function perft(board: Board, depth: number): number {
  if (depth === 1) return board.legalMoves.length;
  return board.legalMoves.reduce((sum, move) => sum + perft(board.play(move.san), depth - 1), 0);
}

test("every move that a board lists can be played by its SAN", () => {
  expect(variants().map(({ name, size }) => [name, size, perft(new Board(name), 2)])).toEqual([
    ["hpmini", 5, 53],
    ["gardner", 5, 53],
    ["losalamos", 6, 100],
    ["chess", 8, 400],
  ]);
});

test("a board never changes", () => {
  const start = new Board("gardner");
  const after = start.play("Nc3");
  expect([start.turn, after.turn, after.pieces.c3]).toEqual(["white", "black", { color: "white", kind: "knight" }]);
  expect(after.undo()).toEqual(start);
  expect(start.undo()).toEqual(start);
});

test("castling, en passant and promotion are described", () => {
  const { legalMoves } = Board.fromFen("1n2k3/P7/8/3pP3/8/8/8/4K2R w K d6 0 1");
  const described = (uci: string) => legalMoves.find((move) => move.uci === uci);
  expect(described("e1g1")).toMatchObject({ san: "O-O", from: "e1", to: "g1", piece: "king", captured: null });
  expect(described("e5d6")).toMatchObject({ san: "exd6", captured: "pawn", promotion: null });
  expect(described("a7b8r")).toMatchObject({ san: "axb8=R+", captured: "knight", promotion: "rook" });
});

test("checks and endings are known", () => {
  const mate = Board.fromFen("k4/5/1K3/5/4R w", "gardner").play("Re5");
  expect(mate).toMatchObject({ variant: "gardner", checkers: ["e5"], kings: { black: "a5" }, legalMoves: [] });
  expect(mate.outcome).toEqual({ winner: "white", result: "1-0", reason: "checkmate" });
  expect(mate.canMate).toEqual({ white: true, black: false });
  expect([mate.explainCheck(), mate.undo().explainCheck()]).toEqual([expect.stringContaining("e5"), null]);
  const shuffle = ["Nf3", "Nf6", "Ng1", "Ng8"];
  expect(new Board("chess", undefined, [...shuffle, ...shuffle]).outcome?.reason).toBe("threefold repetition");
});

test("bad input throws its cause", () => {
  const board = new Board("gardner");
  expect(() => new Board("shogi" as "chess")).toThrow("unknown variant 'shogi'");
  expect(() => Board.fromFen("5/5/5/5/K4 w")).toThrow("Black has no king");
  expect(() => new Board("gardner", new Board("chess").fen)).toThrow("the FEN is for the 8x8 board");
  expect(() => board.play("a1a3")).toThrow(`'a1a3' cannot be played: ${board.whyIllegal("a1a3")}`);
  expect(board.whyIllegal("a3")).toBeNull();
  for (const junk of [undefined, null, 7, {}, "", "\ud83d", "é".repeat(100_000)] as string[]) {
    expect(() => board.play(junk)).toThrow();
    expect(() => Board.fromFen(junk)).toThrow();
  }
  expect(board.play("a3").history).toHaveLength(1);
});

test("PGN keeps its tags, comments, glyphs and variations", () => {
  const text =
    '\ufeff[White "<b>Zoë \\"Z\\""]\r\n[Variant "gardner"]\r\n\r\n{Go} 1. b3?! {hm} ({or} 1. c3 a3! (1... e3)) axb3 0-1';
  const game = readPgn(text)[0] as PgnGame;
  expect(game).toMatchObject({ variant: "gardner", result: "0-1", preface: "Go", moves: [{}, { uci: "a4b3" }] });
  const answer = { san: "a3", glyphs: [1], variations: [{ moves: [{ san: "e3" }] }] };
  const variations = [{ preface: "or", moves: [{ san: "c3" }, answer] }];
  expect(game.moves[0]).toMatchObject({ comment: "hm", glyphs: [6], variations });
  const again = readPgn(writePgn(game))[0] as PgnGame;
  expect({ ...again, tags: game.tags }).toEqual(game);
  expect(again.tags).toContainEqual(["White", '<b>Zoë "Z"']);
});

test("the deepest variations that are read can be written", () => {
  const game = readPgn(`1. b3 ${"(1. c3 ".repeat(64)}${")".repeat(64)} *`, "gardner")[0] as PgnGame;
  expect(writePgn(game).match(/\(/g)).toHaveLength(64);
});

test("a bad game is an error in its place", () => {
  const games = readPgn('[Event "a"]\n\n1. b3 Qe1 *\n\n[Event "b"]\n\n1. b3 *', "gardner");
  expect(games).toMatchObject([{ line: 3, error: expect.stringContaining("Qe1") }, { moves: [{ san: "b3" }] }]);
});
