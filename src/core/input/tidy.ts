import * as z from "zod";
import { type Path, under } from "../errors.js";
import { isMapping, type Mapping } from "../json.js";
import { fold, readId, twoSpellings } from "./names.js";
import { childOf, shapeOf } from "./shape.js";

/**
 * Folds the keys of a document to their one spelling, as deep as the schema goes, so never inside `meta`.
 * A `null` counts as absent, unless it is kept for an overlay to remove an entry with.
 */
export function tidy(schema: z.core.$ZodType, value: unknown, nulls: "keep" | "drop", keys: Path = []): unknown {
  const shape = shapeOf(schema);
  if (shape instanceof z.ZodArray && Array.isArray(value)) {
    return value.map((item, i) => tidy(shape.element, item, "drop", [...keys, i]));
  }
  if (!(shape instanceof z.ZodObject || shape instanceof z.ZodRecord) || !isMapping(value)) return value;

  const spellings = new Map<string, string>();
  const entries: [string, unknown][] = [];
  for (const [written, item] of Object.entries(value)) {
    const path = [...keys, written];
    const key = shape instanceof z.ZodRecord ? under(path, () => readId(written)) : fold(written);
    const first = spellings.get(key);
    if (first !== undefined) throw twoSpellings(path, first, written);
    spellings.set(key, written);
    const child = childOf(shape, key);
    if (!child) entries.push([written, item]);
    else if (item !== undefined && (item !== null || nulls === "keep"))
      entries.push([key, tidy(child, item, nulls, path)]);
  }
  return Object.fromEntries(entries);
}

/** The value under a key however it is spelt, for the few keys that decide which schema reads the rest. */
export function pick(document: Mapping, key: string): unknown {
  const [first, second] = Object.keys(document).filter((written) => fold(written) === key);
  if (first !== undefined && second !== undefined) throw twoSpellings([second], first, second);
  return first === undefined ? undefined : document[first];
}
