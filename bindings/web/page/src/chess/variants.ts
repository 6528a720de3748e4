import { type Variant, variants } from "pentachess";
import { VARIANT_TITLES, clipped } from "./words";

export const variantOptions = () => variants().map(({ name }) => [name, VARIANT_TITLES[name]] as const);

export function parseVariant(text: unknown): Variant {
  const names = variants().map(({ name }) => name);
  const variant = names.find((name) => name === String(text).toLowerCase());
  if (!variant) throw new Error(`there is no variant “${clipped(String(text), 30)}”; there are ${names.join(", ")}`);
  return variant;
}
