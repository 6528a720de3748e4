import { writePgn, readPgn } from "pentachess";
import { Tree, lineTo } from "../chess/tree";
import type { View } from "../share/link";
import type { Fields } from "./storage";

/** An analysis or a review as it is stored. */
export function storedView({ tree, node, side }: View) {
  return { pgn: writePgn(tree.toGame()), line: lineTo(node), side };
}

/** Throws if the record is damaged. */
export function parseView({ pgn, line, side }: Fields): View {
  if (typeof pgn !== "string" || !Array.isArray(line)) throw new Error("its record is damaged");
  const [game] = readPgn(pgn);
  if (!game || "error" in game) throw new Error(game?.error ?? "its record is empty");
  const tree = new Tree(game);
  return { tree, node: tree.find(line.map(String)) ?? tree.end, side: side === "black" ? side : "white" };
}
