import { readFileSync, readdirSync } from "node:fs";
import { basename } from "node:path";
import { Board, type Variant, init } from "pentachess";
import { expect, test } from "./user";

function shipped(variant: Variant) {
  const records = readFileSync(new URL(`../puzzles/${variant}.epd`, import.meta.url), "utf8")
    .trim()
    .split("\n");
  return records.map((record, i) => ({
    number: i + 1,
    board: new Board(variant, record.split(" ", 4).join(" ")),
    line: /pv ([^;]+)/.exec(record)?.[1]?.split(" ") ?? [],
    difficulty: Number(/difficulty (\d)/.exec(record)?.[1]),
    isMate: record.includes(" dm "),
  }));
}

function firstOfLength(variant: Variant, plies: number) {
  const puzzle = shipped(variant).find(({ line }) => line.length === plies);
  if (!puzzle) throw new Error(`no puzzle has ${plies} plies`);
  return puzzle;
}

test.beforeAll(init);

test("every shipped puzzle can be played out, and they rise in difficulty", () => {
  const names = readdirSync(new URL("../puzzles", import.meta.url)).map((file) => basename(file, ".epd") as Variant);
  expect(names.flatMap(shipped).length).toBeGreaterThanOrEqual(300);
  for (const name of names) {
    const difficulties = shipped(name).map(({ difficulty }) => difficulty);
    expect(difficulties).toEqual(difficulties.toSorted((a, b) => a - b));
    expect(difficulties.at(-1)).toBeGreaterThan(difficulties[0] ?? Infinity);
    for (const { board, line, isMate } of shipped(name)) {
      const end = new Board(name, board.fen, line);
      expect([end.history.map(({ san }) => san), line.length % 2]).toEqual([line, 1]);
      const mates = end.undo().legalMoves.filter(({ san }) => san.endsWith("#"));
      expect(mates.map(({ san }) => san)).toEqual(isMate ? line.slice(-1) : []);
      if (isMate) expect(end.outcome?.winner).toBe(board.turn);
    }
  }
});

test("a wrong move is taken back, the right ones are answered, and the solving is kept", async ({ user, page }) => {
  const { number, board, line } = firstOfLength("gardner", 3);
  const [first = "", reply = "", last = ""] = line;
  const wrong = board.legalMoves.find(({ san }) => san !== first)?.san ?? "";
  const origin = board.play(first).history[0]?.from ?? "";
  await user.open(`#puzzles?variant=gardner&number=${number}`);
  await expect(page.getByRole("grid")).toHaveAccessibleName(`Board, from ${board.turn}'s side`);
  await user.type(wrong);
  await expect(user.status).toContainText(wrong);
  await user.press("Hint");
  await expect(user.arrow(origin)).toHaveCount(1);
  await user.type(first);
  await expect(user.status).toContainText(`Right! Keep going`);
  await expect(user.button("Hint")).toBeEnabled();
  await expect(user.mainLine.last()).toHaveText(reply);
  await user.type(last);
  await expect(user.status).toContainText("Solved!");
  await user.press("Next puzzle");
  await page.reload();
  await expect(page.locator(".pager")).toContainText(`Puzzle ${number + 1} ·`);
  await expect(user.button(`Puzzle ${number}, solved`)).toHaveCount(1);
});

test("a puzzle that is given away is not solved, and two tabs add up what is", async ({ user, page }) => {
  const [own, others] = [firstOfLength("hpmini", 1), firstOfLength("chess", 1)];
  await user.open(`#puzzles?number=${own.number}`);
  const other = await user.newTab(`#puzzles?variant=chess&number=${others.number}`);
  await other.type(...others.line);
  await user.press("Show move");
  await expect(user.status).toContainText("That is the answer");
  await expect(page.locator(".collection")).toContainText("0 of");
  await user.press("Again");
  await user.type(...own.line);
  await expect(page.locator(".collection")).toContainText("1 of");
  await user.press("Analyse");
  await expect(user.mainLine).toContainText(own.line);
  await user.visit("Puzzles");
  await page.reload();
  await page.getByRole("combobox", { name: "Game" }).selectOption("chess");
  await expect(user.button(`Puzzle ${others.number}, solved`)).toHaveCount(1);
});

test("a wrong move is refuted on the board, and a solution is explained @phone", async ({ user, page }) => {
  await user.open("#puzzles?number=1");
  await user.type("exd4");
  await expect(user.status).toContainText(/Not exd4Black answers \S+, (and|which)/);
  await expect(user.mainLine).toHaveCount(2);
  await expect(page.locator("[data-arrow]")).toHaveClass("bad");
  await user.press("Try again");
  await user.tap("c1", "d2");
  await expect(user.status).toContainText(/Solved!White (wins|has|now).*Best play: 1…/);
  await user.press("Next move");
  await expect(user.currentMove).not.toContainText("Bxd2");
});

test("a slower mate wins too, a reload keeps the place, and Next skips what is solved @phone", async ({
  user,
  page,
}) => {
  await user.open("#puzzles?number=26");
  await user.type("Qxc2");
  await expect(user.mainLine).toHaveCount(2);
  await page.reload();
  await expect(user.mainLine.last()).toHaveText("Qb2");
  await user.type("axb2");
  await expect(user.status).toContainText(/axb2 wins tooIt mates in \d, but there is a faster way: mate in 1\./);
  await user.type("Qxb2");
  await expect(user.status).toContainText("Solved!Checkmate.");
  await user.press("All puzzles", "Puzzle 25", "Skip puzzle");
  await expect(page.locator(".pager")).toContainText("Puzzle 27");
});
