import { readFileSync } from "node:fs";

export const readLines = (url) =>
  readFileSync(url, "utf8")
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));

/** The same JSON with every mapping's keys in reverse order, as a store such as `jsonb` may return it. */
export function reordered(value) {
  if (Array.isArray(value)) return value.map(reordered);
  if (typeof value !== "object" || value === null) return value;
  return Object.fromEntries(
    Object.entries(value)
      .reverse()
      .map(([key, item]) => [key, reordered(item)]),
  );
}

/** The path of every number, text, flag and null in a document. */
export function leavesOf(value, keys = []) {
  if (typeof value !== "object" || value === null) return [keys];
  return Object.entries(value).flatMap(([key, item]) => leavesOf(item, [...keys, key]));
}

/** A copy with one leaf changed. */
export function tampered(document, keys) {
  const copy = structuredClone(document);
  const holder = keys.slice(0, -1).reduce((inner, key) => inner[key], copy);
  const old = holder[keys.at(-1)];
  holder[keys.at(-1)] =
    typeof old === "number" ? old + Math.max(1, Math.floor(old / 1e9)) : typeof old === "string" ? `${old}x` : !old;
  return copy;
}
