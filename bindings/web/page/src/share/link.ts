// The link format, which docs/page.md describes. All of a link is after the #, so none of it reaches a server.

import { Board, type PgnGame, type Variant, writePgn } from "pentachess";
import { Tree, type TreeNode, type View, gameOf, isMainLine, isNullMove, lineFrom, lineTo } from "../chess/tree";
import { parseVariant, titleOf } from "../chess/variants";
import { clipped, isKnown } from "../chess/words";
import { checkLength, checkSize, checked, readGames } from "./read";

export const SCREENS = ["play", "analyse", "review", "puzzles"] as const;
export type Screen = (typeof SCREENS)[number];

export type Link =
  | { screen: Screen }
  | { screen: Exclude<Screen, "puzzles">; view: View }
  | { screen: "puzzles"; variant: Variant; number: number };

export function linkTo(screen: Screen, fields: Record<string, string | undefined>): string {
  const given = Object.entries(fields).flatMap(([name, value]) => (value ? [[name, value]] : []));
  const query = new URLSearchParams(given).toString().replaceAll("%2F", "/");
  return new URL(`#${screen}?${query}`, location.href).href;
}

export function linkToView(screen: Screen, { tree, node, side }: View): string {
  const game = tree.toGame();
  const isUsualStart = game.startFen === new Board(game.variant).fen;
  const isBare = game.moves.every((move) => !move.comment && move.glyphs.length + move.variations.length === 0);
  const hasNoMore =
    !lineFrom(tree.root).some(isNullMove) &&
    !game.preface &&
    !game.tags.some(([, value]) => isKnown(value)) &&
    game.result === gameOf(tree.board(tree.end)).result;
  const moves = game.moves.map(({ uci }) => uci).join(" ");
  const content =
    isBare && hasNoMore
      ? { variant: game.variant, fen: isUsualStart ? "" : game.startFen, moves }
      : {
          pgn: writePgn(game)
            .replaceAll(/^\[\w+ "[?.]+"\]\n/gm, "")
            .trim(),
        };
  const path = lineTo(node);
  const place = isMainLine(node) ? { ply: node === tree.end ? "" : String(path.length) } : { line: path.join(" ") };
  return linkTo(screen, { ...content, ...place, side: side === "black" ? side : "" });
}

/** Reads a whole address, or its part from the # on. It throws an error that is fit to show. */
export function parseLink(text: string): Link {
  checkSize(text.length, "link");
  const [, name = "", query = ""] = /#([^?]*)\??(.*)/s.exec(text.trim()) ?? [];
  const screen = SCREENS.find((known) => known === name.toLowerCase());
  if (!screen) throw new Error("a link to this page has #play, #analyse, #review or #puzzles in it");
  const fields = new URLSearchParams(query);
  if (fields.size === 0) return { screen };
  if (screen === "puzzles") {
    return {
      screen,
      variant: parseVariant(fields.get("variant") ?? "hpmini"),
      number: Number(fields.get("number") ?? 1),
    };
  }
  const tree = new Tree(gameIn(fields));
  const side = fields.get("side")?.toLowerCase() ?? "white";
  if (side !== "white" && side !== "black") throw new Error("its side is neither white nor black");
  return { screen, view: { tree, node: nodeIn(fields, tree), side } };
}

const words = (text: string | null) => text?.split(/[\s,]+/).filter(Boolean) ?? [];

function gameIn(fields: URLSearchParams): PgnGame {
  const [pgn, fen, moves] = [fields.get("pgn"), fields.get("fen")?.replaceAll("_", " "), words(fields.get("moves"))];
  if (!["pgn", "fen", "moves", "variant"].some((name) => fields.get(name)))
    throw new Error("it has no variant, fen, moves or pgn");
  const variant = fields.has("variant") ? parseVariant(fields.get("variant")) : undefined;
  if (pgn) return checked(readGames(pgn, variant)[0]);
  checkLength(moves.length);
  const start = fen ? Board.fromFen(fen, variant) : new Board(variant ?? "hpmini");
  if (variant && variant !== start.variant) throw new Error(`its FEN is not for the board of ${titleOf(variant)}`);
  return gameOf(new Board(start.variant, start.fen, moves));
}

function nodeIn(fields: URLSearchParams, tree: Tree): TreeNode {
  const [ply, line] = [fields.get("ply"), fields.get("line")];
  const node = line ? tree.find(words(line)) : ply ? lineFrom(tree.root)[Number(ply)] : tree.end;
  if (!node) throw new Error(`its game has no ${line ? "line" : "ply"} “${clipped(line ?? ply ?? "", 40)}”`);
  return node;
}
