// The puzzles that the page ships: one EPD file of `pentachess puzzles` for each variant that has them.

import type { Variant } from "pentachess";
import { variantsWith } from "../chess/variants";

export interface Puzzle {
  fen: string;
  /** The solver's moves, each the only one, with the replies between them. In SAN. */
  line: string[];
  /** Moves to mate, if it is a mate. */
  mate: number | undefined;
  /** The move only saves the game. */
  isDefence: boolean;
  /** From 1 to 5. */
  difficulty: number;
}

const FILES = import.meta.glob<string>("../../puzzles/*.epd", { query: "?raw", import: "default", eager: true });

function parse(record: string): Puzzle {
  const fields = record.split(" ");
  const operations = fields
    .slice(4)
    .join(" ")
    .split(";")
    .map((operation) => operation.trim().replaceAll('"', "").split(" "));
  const operands = (name: string) => operations.find(([opcode]) => opcode === name)?.slice(1) ?? [];
  return {
    fen: fields.slice(0, 4).join(" "),
    line: operands("pv"),
    mate: Number(operands("dm")[0]) || undefined,
    isDefence: operands("c0")[0] === "save",
    difficulty: Number(operands("c1")[1]),
  };
}

const fileOf = (variant: Variant) => FILES[`../../puzzles/${variant}.epd`];

export const variantsWithPuzzles = () => variantsWith().filter(fileOf);

/** The easiest first, as the command writes them. */
export function puzzlesOf(variant: Variant): Puzzle[] {
  const records = fileOf(variant)?.split(/\r?\n/).filter(Boolean) ?? [];
  return records.map(parse);
}
