import type { Option } from "../design/field.js";
import { lasting } from "../server/countdown.js";

/** Lengths of game time to choose from: the usual ones that the world allows, and its longest if it cuts them short. */
export function spanOptions(usualSeconds: readonly number[], mostSeconds: number): Option[] {
  const spans = new Set(usualSeconds.map((seconds) => Math.min(seconds, mostSeconds)));
  return [...spans].map((seconds) => ({ value: String(seconds), label: lasting(seconds) }));
}
