import { setFlagsFromString } from "node:v8";
import { runInNewContext } from "node:vm";
import { expect } from "@playwright/test";
import { Board, Engine, type Line, maxElo, type Settings } from "pentachess";
import { nodesOf, test } from "./gui.js";

let engine: Engine;
test.beforeEach(async () => void (engine = await Engine.create()));
test.afterEach(() => engine.terminate());

test("analysis is a stream of the native program's lines", async ({ native }) => {
  await engine.configure({ multiPv: 2 });
  const board = new Board("gardner", undefined, ["b3"]);
  const search = engine.search(board, { depth: 10 });
  const lines: Line[] = [];
  for await (const line of search) lines.push(line);
  const result = await search.result;
  expect(result?.lines).toEqual(lines.slice(-2));
  const settings = ["setoption name UCI_Variant value gardner", "setoption name MultiPV value 2"];
  const said = await native.ask(...settings, "position startpos moves b2b3", "go depth 10");
  expect([lines.at(-1)?.nodes, said.at(-1)]).toEqual([nodesOf(said), expect.stringContaining(`${result?.best.uci}`)]);
  for (const { pv, san, wdl, chances } of lines) {
    expect(new Board("gardner", board.fen, san).history.map((move) => move.uci)).toEqual(pv);
    expect(chances).toBeCloseTo((wdl.wins + wdl.draws / 2) / 1000);
  }
});

test("leaving the loop forces the move, and other questions are answered meanwhile", async () => {
  const search = engine.search(new Board("hpmini"));
  for await (const line of search) {
    if (line.depth < 6) continue;
    await engine.ping();
    const values = await engine.tableMoves(Board.fromFen("k4/5/1K3/5/4R w"));
    expect(values).toHaveLength(14);
    expect(values?.[0]).toMatchObject({ san: ["Re5#"], score: { unit: "mate", value: 1 }, chances: 1 });
    expect(await engine.tableMoves(new Board("hpmini"))).toBeNull();
    break;
  }
  expect((await search.result)?.lines[0]?.depth).toBeGreaterThanOrEqual(6);
});

test("each call stops the tasks before it, which all answer", async () => {
  const board = new Board("gardner");
  const endless = [engine.search(board), engine.search(board)];
  const review = engine.review(board.play("b3"), { depth: 5 });
  void engine.newGame();
  const last = engine.search(board, { clock: { remaining: 300, increment: 0.5 }, searchMoves: ["Na3"] });
  expect((await last.result)?.best.uci).toBe("b1a3");
  for (const search of endless) expect(board.legalMoves).toContainEqual((await search.result)?.best);
  expect(await review.result).toBeNull();
  expect(await engine.search(Board.fromFen("k3R/5/1K3/5/5 b")).result).toBeNull();
});

async function playOut(settings: Settings): Promise<string> {
  const player = await Engine.create(settings);
  let board = new Board("chess");
  while (board.history.length < 10 && !board.outcome) {
    board = board.play((await player.search(board).result)?.best.uci ?? "");
  }
  player.terminate();
  return board.fen;
}

test("a weak level varies its games, unless it has a seed", async () => {
  expect(await playOut({ elo: 0 })).not.toBe(await playOut({ elo: 0 }));
  expect(await playOut({ elo: 0, seed: 5 })).toBe(await playOut({ elo: 0, seed: 5 }));
});

test("a historical program says when it cannot play", async () => {
  await engine.configure({ style: "MCHESS" });
  const result = await engine.search(new Board("losalamos"), { depth: 2 }).result;
  expect(result?.notes).toEqual([expect.stringContaining("only on the 5x5 board")]);
});

test("a review marks a mistake with the better line", async () => {
  const blunder = engine.review(Board.fromFen("k4/5/2K2/5/1R3 w").play("Rb5").play("Kxb5"), { depth: 6 });
  const verdicts = [];
  for await (const verdict of blunder) verdicts.push(verdict);
  const review = await blunder.result;
  expect(verdicts.map(({ ply }) => ply)).toEqual([0, 1, 2]);
  expect(review?.verdicts).toMatchObject([
    { ply: 0, turn: "white", chances: 1, played: { move: { san: "Rb5+" }, lost: 0.5, judgement: "blunder" } },
    { ply: 1, turn: "black", chances: 0.5, played: { lost: 0, judgement: null } },
    { ply: 2, played: null },
  ]);
  expect(review?.summary.white).toEqual({ moves: 1, inaccuracies: 0, mistakes: 0, blunders: 1, meanLoss: 0.5 });
  expect(review?.pgn.moves[0]).toMatchObject({ glyphs: [4], variations: [{}] });
});

test("a review stops in the middle of a search", async () => {
  const review = engine.review(new Board("gardner", undefined, ["b3"]), { depth: 90 });
  for (let round = 0; round < 5; round++) await engine.ping();
  review.stop();
  expect(await review.result).toBeNull();
  expect(await engine.search(new Board("gardner"), { depth: 3 }).result).not.toBeNull();
});

test("bad input is refused with its cause, and the engine goes on", async () => {
  const board = new Board("gardner");
  await expect(engine.configure({ elo: maxElo() + 1 })).rejects.toThrow(`from 0 to ${maxElo()}`);
  await expect(engine.configure({ elo: NaN })).rejects.toThrow("NaN");
  await expect(engine.configure({ multipv: 2 } as Settings)).rejects.toThrow("multiPv");
  await expect(Engine.create({ hash: 0 })).rejects.toThrow("hash");
  await expect(engine.search(board, { movetime: 5 } as object).result).rejects.toThrow("moveTime");
  await expect(engine.search(board, { searchMoves: ["Qd4"] }).result).rejects.toThrow("'Qd4' cannot be played");
  await expect(engine.search(board, { depth: -1 })[Symbol.asyncIterator]().next()).rejects.toThrow("-1");
  await expect(engine.review(board, {}).result).rejects.toThrow("a review needs a limit");
  expect(await engine.search(board, { clock: { remaining: -5 } }).result).not.toBeNull();
});

test("an argument of the wrong type is refused, and stops no task", async () => {
  const board = new Board("gardner");
  const endless = engine.search(board);
  for (const wrong of [5, null, "depth", [], new Map(), () => {}] as never[]) {
    expect(() => engine.search(wrong)).toThrow("board must be a Board");
    expect(() => engine.search(board, wrong)).toThrow("limits must be an object");
    expect(() => engine.review(wrong, { depth: 1 })).toThrow("game must be an object");
    await expect(engine.tableMoves(wrong)).rejects.toThrow("board must be a Board");
    await expect(engine.configure(wrong)).rejects.toThrow("settings must be an object");
  }
  for await (const line of endless) if (line.depth > 8) break;
  expect((await endless.result)?.lines[0]?.depth).toBeGreaterThan(8);
  await expect(engine.search(board, { depth: "5" as never }).result).rejects.toThrow(/^depth: .*"5"/);
  await expect(engine.configure({ hash: null as never })).rejects.toThrow("hash");
});

test("a task that has ended is not kept", async () => {
  setFlagsFromString("--expose-gc");
  const board = new Board("gardner");
  const tasks = Array.from({ length: 20 }, () => new WeakRef(engine.search(board, { depth: 1 })));
  await engine.search(board, { depth: 1 }).result;
  await engine.ping();
  runInNewContext("gc")();
  expect(tasks.filter((task) => task.deref())).toEqual([]);
});

test("terminate rejects all that is unanswered", async () => {
  const search = engine.search(new Board("gardner"));
  await engine.ping();
  engine.terminate();
  await expect(search.result).rejects.toThrow("terminated");
  await expect(engine.newGame()).rejects.toThrow("terminated");
  expect(await engine.closed).toBeNull();
});
