// The page's names for the variants. A user's own variant is the text of its definition, so it needs no list.

import { type BuiltInVariant, type Variant, describeVariant } from "pentachess";
import { clipped, sentence } from "./words";

/** The title of each, and what its rules do not say about it. */
const BUILT_IN: Record<BuiltInVariant, [string, string]> = {
  hpmini: ["HP mini", "The game of the HP-41C calculator."],
  gardner: ["Gardner", "Martin Gardner's classic."],
  baby: ["Baby", "The kings start in opposite corners."],
  mallett: ["Mallett", "Knights against bishops."],
  concordia: ["Concordia", "From a university course."],
  silverman4x4: ["Silverman", "The smallest of all."],
  silverman4x5: ["Silverman", "Rooks, queen and king."],
  microchess: ["Microchess", "One pawn each."],
  "5x6chess": ["Minichess", "Gardner's game with a rank more."],
  petty: ["Petty", "The queen starts in the corner."],
  chessattack: ["Chess Attack", "A game for children."],
  nthu: ["NTHU", "From a university course."],
  losalamos: ["Los Alamos", "The first that a computer played. No bishops."],
  chess: ["Chess", ""],
};

export const isOwn = (text: string): text is Exclude<Variant, BuiltInVariant> => text.startsWith("[");

export function titleOf(variant: Variant): string {
  const { name, files, ranks } = describeVariant(variant);
  return `${isOwn(variant) ? clipped(name, 30) : BUILT_IN[variant][0]} ${files}×${ranks}`;
}

/** A line of rules, without the board's shape, which the title has. */
export function rulesOf(variant: Variant): string {
  const rules = sentence(describeVariant(variant).rules.replace(/^\dx\d; /, ""));
  return isOwn(variant) ? rules : `${BUILT_IN[variant][1]} ${rules}`.trim();
}

/** The built-in variants, after those of `more` that are the user's own. */
export function variantsWith(...more: Variant[]): Variant[] {
  return [...new Set(more.filter(isOwn)), ...(Object.keys(BUILT_IN) as BuiltInVariant[])];
}

export const variantOptions = (list: Variant[]) => list.map((variant) => [variant, titleOf(variant)] as const);

/** Reads a name or a definition from a link or a stored record. It throws an error that is fit to show. */
export function parseVariant(given: unknown): Variant {
  const text = String(given).trim();
  if (isOwn(text)) return describeVariant(text).variant;
  const names = variantsWith();
  const variant = names.find((name) => name === text.toLowerCase());
  if (!variant) throw new Error(`there is no variant “${clipped(text, 30)}”; there are ${names.join(", ")}`);
  return variant;
}
