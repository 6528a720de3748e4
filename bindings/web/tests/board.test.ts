import { expect, test } from "@playwright/test";
import { Board, init, type PgnGame, readPgn, variants, writePgn } from "pentachess";

test.beforeAll(init);

function perft(board: Board, depth: number): number {
  if (depth === 1) return board.legalMoves.length;
  return board.legalMoves.reduce((sum, move) => sum + perft(board.play(move.san), depth - 1), 0);
}

test("every move that a board lists can be played by its SAN", () => {
  const classic = variants().slice(0, 4);
  expect(classic.map(({ name, size }) => [name, size, perft(new Board(name), 2)])).toEqual([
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

test("a board reached move by move, or by taking moves back, is the one that the whole game gives", () => {
  let seed = 1;
  const pick = (count: number) => (seed = (seed * 48_271) % 2_147_483_647) % count;
  const reasons = new Set<string | undefined>();
  for (const name of ["gardner", "chessattack", "nthu", "concordia"] as const) {
    let board = new Board(name);
    for (let step = 0; step < 120; step++) {
      // Going back to where a piece came from makes repetitions.
      const back = board.legalMoves.find(({ from, to }) => board.history.at(-2)?.uci === to + from);
      const move = (pick(3) > 0 && back) || board.legalMoves[pick(board.legalMoves.length || 1)];
      board = move && pick(8) > 0 ? board.play(move.uci) : board.undo();
      const whole = new Board(
        name,
        undefined,
        board.history.map(({ uci }) => uci),
      );
      expect(JSON.stringify(board)).toBe(JSON.stringify(whole));
      reasons.add(board.outcome?.reason);
    }
  }
  expect([...reasons]).toEqual(expect.arrayContaining(["threefold repetition", "repetition", "no-progress rule"]));
});

test("a move sends the module no more text in a long game than in a short one", () => {
  const shuffle = (plies: number) => Array.from({ length: plies }, (_, ply) => ["Nf3", "Nf6", "Ng1", "Ng8"][ply % 4]!);
  const { stringify } = JSON;
  const [short, long] = [200, 20_000].map((plies) => {
    const board = new Board("chess", undefined, shuffle(plies));
    let sent = 0;
    JSON.stringify = (data: unknown) => ((sent += stringify(data).length), stringify(data));
    try {
      board.play("e4").undo().whyIllegal("e5");
    } finally {
      JSON.stringify = stringify;
    }
    return sent;
  });
  expect(short).toBeGreaterThan(0);
  expect(long).toBeLessThan(short! * 1.1);
});

test("a board can be cloned, and used behind a proxy", () => {
  const board = new Board("gardner").play("b3");
  expect(structuredClone(board).history).toEqual(board.history);
  expect(new Proxy(board, {}).play("axb3").history).toHaveLength(2);
});

test("an argument of the wrong type is refused by name", () => {
  const board = new Board("gardner");
  const game = readPgn("1. b3 *", "gardner")[0] as PgnGame;
  const calls: [string, (wrong: never) => unknown][] = [
    ["variant", (wrong) => new Board(wrong)],
    ["fen", (wrong) => new Board("gardner", wrong)],
    ["move", (wrong) => new Board("gardner", undefined, wrong)],
    ["move", (wrong) => new Board("gardner", undefined, [wrong])],
    ["fen", (wrong) => Board.fromFen(wrong)],
    ["preferred", (wrong) => Board.fromFen(board.fen, wrong)],
    ["move", (wrong) => board.play(wrong)],
    ["move", (wrong) => board.whyIllegal(wrong)],
    ["tags", (wrong) => board.pgn(wrong)],
    ["White", (wrong) => board.pgn({ White: wrong })],
    ["PGN", (wrong) => readPgn(wrong)],
    ["variant", (wrong) => readPgn("*", wrong)],
    ["game", (wrong) => writePgn(wrong)],
    ["preface", (wrong) => writePgn({ ...game, preface: wrong })],
  ];
  for (const wrong of [5, true, 5n, Symbol("s"), () => {}, [5], new Map(), "\ud83d"]) {
    for (const [name, call] of calls) expect(() => call(wrong as never), `${call}`).toThrow(name);
  }
  expect(board.play("a3").history).toHaveLength(1);
});

test("input that would exhaust the module is refused", () => {
  const game = readPgn("1. b3 *", "gardner")[0] as PgnGame;
  let line = { preface: "", moves: game.moves };
  for (let depth = 0; depth < 5000; depth++) line = { preface: "", moves: [{ ...game.moves[0]!, variations: [line] }] };
  expect(() => writePgn({ ...game, ...line })).toThrow("nested more than 1000 levels");
  expect(() => readPgn(new Uint8Array(33 << 20))).toThrow("limit of 32 MiB");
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

test("a file is read in its own encoding", () => {
  const text = '[White "Müller"]\n\n1. b3 *\n';
  const [clean] = readPgn(text, "gardner");
  expect(readPgn(Buffer.from(text, "latin1"), "gardner")).toEqual([clean]);
  expect(readPgn(new TextEncoder().encode(`\ufeff${text}\ufeff${text}\x1a`).buffer, "gardner")).toEqual([clean, clean]);
});

test("null moves, and the text round a bad move, survive reading and writing", () => {
  const text =
    "1. e4 e5 2. Nf3 (2. Bc4 -- 3. Qh5 {threat}) (2. Qh5 Nc6 3. Bc5 {typo} g6) ({a remark}) Nc6 * {last word}";
  const game = readPgn(text, "chess")[0] as PgnGame;
  expect(game.moves[2]?.variations[0]?.moves[1]).toMatchObject({ uci: "0000", san: "--" });
  expect(game.warnings).toMatchObject([{ line: 1, error: expect.stringContaining("Bc5") }]);
  const written = writePgn(game).replaceAll("\n", " ");
  for (const kept of ["--", "threat", "typo", "a remark", "last word"]) expect(written).toContain(kept);
});

test("a preferred variant settles only what is ambiguous", () => {
  const variantOf = (text: string) => (readPgn(text, { preferred: "gardner" })[0] as PgnGame).variant;
  expect(["1. c3 *", "1. Nh3 *"].map(variantOf)).toEqual(["gardner", "chess"]);
});

test("the deepest variations that are read can be written", () => {
  const game = readPgn(`1. b3 ${"(1. c3 ".repeat(64)}${")".repeat(64)} *`, "gardner")[0] as PgnGame;
  expect(writePgn(game).match(/\(/g)).toHaveLength(64);
});

test("a bad game is an error in its place", () => {
  const games = readPgn('[Event "a"]\n\n1. b3 Qe1 *\n\n[Event "b"]\n\n1. b3 *', "gardner");
  expect(games).toMatchObject([{ line: 3, error: expect.stringContaining("Qe1") }, { moves: [{ san: "b3" }] }]);
});
