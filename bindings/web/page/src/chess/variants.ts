// The page's names for the variants. A user's own variant is the text of its definition, so it needs no list.

import { type BuiltInVariant, type Variant, describeVariant, variants } from "pentachess";
import { clipped } from "./words";

const TITLES: Record<BuiltInVariant, string> = {
  hpmini: "HP mini",
  gardner: "Gardner",
  losalamos: "Los Alamos",
  chess: "Chess",
};

const isOwn = (text: string): text is Exclude<Variant, BuiltInVariant> => text.startsWith("[");

export function titleOf(variant: Variant): string {
  const { name, files, ranks } = describeVariant(variant);
  return `${isOwn(variant) ? clipped(name, 30) : TITLES[variant]} ${files}×${ranks}`;
}

/** The built-in variants, after those of `more` that are the user's own. */
export function variantsWith(...more: Variant[]): Variant[] {
  return [...new Set(more.filter(isOwn)), ...variants().map(({ name }) => name)];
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
