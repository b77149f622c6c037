import type { Mapping } from "../core/json.js";
import { empire1, empireDraft1, empirePvp1 } from "./empire.js";
import { galaxy1 } from "./galaxy.js";
import { ti41 } from "./ti4.js";

/** Every released version of each bundled ruleset, from version 1 up. */
export const BUNDLED: ReadonlyMap<string, readonly Mapping[]> = new Map<string, Mapping[]>([
  ["empire", [empire1]],
  ["empire-pvp", [empirePvp1]],
  ["empire-draft", [empireDraft1]],
  ["galaxy", [galaxy1]],
  ["ti4", [ti41]],
]);
