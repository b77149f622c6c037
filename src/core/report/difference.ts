import { formatPath, type Path } from "../errors.js";
import { isMapping } from "../json.js";

export interface Difference {
  path: string;
  /** Absent where the report lacks the field. */
  reported?: unknown;
  /** Absent where the replay has no such field. */
  replayed?: unknown;
}

/** Other languages print floats to 14 or 15 digits, and an honest report must survive that. */
const DISPLAY_TOLERANCE = 1e-13;

/**
 * The first place, in the replay's order, where two JSON values differ. Key order does not count.
 * Numbers must be equal, but for those that `isDisplay` marks as floats for display.
 */
export function firstDifference(
  reported: unknown,
  replayed: unknown,
  isDisplay: (keys: Path) => boolean,
  keys: Path = [],
): Difference | undefined {
  if (reported === replayed) return undefined;
  const pairs = childPairs(reported, replayed);
  if (pairs) {
    for (const [key, ours, theirs] of pairs) {
      const found = ours === theirs ? undefined : firstDifference(ours, theirs, isDisplay, [...keys, key]);
      if (found) return found;
    }
    return undefined;
  }
  if (typeof reported === "number" && typeof replayed === "number" && isDisplay(keys)) {
    if (Math.abs(reported - replayed) <= DISPLAY_TOLERANCE * Math.abs(replayed)) return undefined;
  }
  return {
    path: formatPath(keys),
    ...(reported !== undefined && { reported }),
    ...(replayed !== undefined && { replayed }),
  };
}

function childPairs(a: unknown, b: unknown): [string | number, unknown, unknown][] | undefined {
  if (Array.isArray(a) && Array.isArray(b)) {
    return Array.from({ length: Math.max(a.length, b.length) }, (_, i) => [i, a[i], b[i]]);
  }
  if (!isMapping(a) || !isMapping(b)) return undefined;
  const [left, right] = [new Map(Object.entries(a)), new Map(Object.entries(b))];
  return [...new Set([...right.keys(), ...left.keys()])].map((key) => [key, left.get(key), right.get(key)]);
}
