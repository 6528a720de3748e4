// Checks of the caller's arguments. The module's glue takes any value for a string, and would then read wild memory.

/** The longest text or file that the module is given. Much more could exhaust its memory. */
const MAX_LENGTH = 32 * 2 ** 20;
/** Enough for the deepest variations of a PGN. Much more could exhaust the module's stack. */
const MAX_NESTING = 1000;

/** Such as `Number`, `Null` or `Map`. Unlike `instanceof`, it knows the values of other frames too. */
function kindOf(value: unknown): string {
  return Object.prototype.toString.call(value).slice("[object ".length, -1);
}

function refuse(name: string, expected: string, value: unknown): never {
  throw new TypeError(`${name} must be ${expected}, not ${kindOf(value).toLowerCase()}`);
}

function checkLength(name: string, length: number): void {
  if (length > MAX_LENGTH) throw new RangeError(`${name} is longer than the limit of ${MAX_LENGTH >> 20} MiB`);
}

export function checkString(name: string, value: unknown): string {
  if (typeof value !== "string") refuse(name, "a string", value);
  checkLength(name, value.length);
  if (/\p{Surrogate}/u.test(value)) throw new TypeError(`${name} holds half of a Unicode character`);
  return value;
}

export function checkOptionalString(name: string, value: unknown): string | undefined {
  return value === undefined || value === null ? undefined : checkString(name, value);
}

export function checkObject<Value>(name: string, value: Value): Value {
  return kindOf(value) === "Object" ? value : refuse(name, "an object", value);
}

export function checkArray<Value>(name: string, value: readonly Value[]): readonly Value[] {
  return Array.isArray(value) ? value : refuse(name, "an array", value);
}

/** A string becomes UTF-8. */
export function toBytes(name: string, value: unknown): Uint8Array<ArrayBuffer> {
  let bytes: Uint8Array<ArrayBuffer>;
  if (typeof value === "string") bytes = new TextEncoder().encode(checkString(name, value));
  else if (kindOf(value) === "ArrayBuffer") bytes = new Uint8Array(value as ArrayBuffer);
  else if (kindOf(value) === "Uint8Array") bytes = value as Uint8Array<ArrayBuffer>;
  else refuse(name, "a string, a Uint8Array or an ArrayBuffer", value);
  checkLength(name, bytes.length);
  return bytes;
}

/** Refuses what JSON would drop or turn into null, which means that there is no limit. The module checks the fields. */
export function toJson(name: string, data: unknown): string {
  const depths = new Map<unknown, number>();
  const json = JSON.stringify(checkObject(name, data), function (key, value: unknown) {
    if (typeof value === "string") return checkString(key, value);
    if (typeof value === "number" && !Number.isFinite(value)) return `${value}`;
    if (["function", "symbol", "bigint"].includes(typeof value)) refuse(key, "plain data", value);
    if (typeof value !== "object" || value === null) return value;
    const depth = (depths.get(this) ?? 0) + 1;
    if (depth > MAX_NESTING) throw new RangeError(`${name} is nested more than ${MAX_NESTING} levels deep`);
    depths.set(value, depth);
    return value;
  });
  return checkString(name, json);
}
