import type { Mapping } from "../core/json.js";
import type { DiceDocuments } from "../models/dice/types.js";
import type { FleetDocuments } from "../models/fleet/types.js";
import type { RatioDocuments } from "../models/ratio/types.js";

/** Each model's documents. */
export interface Models {
  ratio: RatioDocuments;
  fleet: FleetDocuments;
  dice: DiceDocuments;
}

interface BundledNames {
  ratio: "empire" | "empire-pvp" | "empire-draft";
  fleet: "galaxy";
  dice: "ti4";
}

export type ModelName = keyof Models;

/** What `loadRules` returns: the resolved ruleset with its hash, as frozen plain JSON. */
export type Rules = Models[ModelName]["rules"];
export type Report = Models[ModelName]["report"];
export type Odds = Models[ModelName]["odds"];

/** A bundled ruleset's name, a ruleset as written, or what `loadRules` returned. */
export type RulesSource = string | Readonly<Mapping> | Rules;

type Named<Source> = {
  [M in ModelName]: Source extends BundledNames[M] | `${BundledNames[M]}@${number}` | { model: M } ? M : never;
}[ModelName];

/** The model of some rules where their type shows it, and otherwise any model. */
export type ModelOf<Source> = Source extends { extends: infer Parent }
  ? ModelOf<Parent>
  : [Named<Source>] extends [never]
    ? ModelName
    : Named<Source>;

type WithRules<S, Source> = S extends unknown ? Omit<S, "rules"> & { rules?: Source | undefined } : never;

/** `rules` is required. It is optional in the type only so that a report's own scenario can be passed back. */
export type Scenario<Source extends RulesSource = RulesSource> = { rules?: Source | undefined } & WithRules<
  Models[ModelOf<Source>]["scenario"],
  unknown
>;
