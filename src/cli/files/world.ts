import { withField } from "../../core/input/edit.js";
import { pick } from "../../core/input/tidy.js";
import { isMapping } from "../../core/json.js";
import { isBundled } from "../../engine/load.js";
import { at, findGame } from "./rules.js";

/** A world with every ruleset that it names by path written in place, since the database cannot follow a path. */
export async function withRulesInPlace(world: unknown, folder: string): Promise<unknown> {
  if (!isMapping(world)) return world;
  const inPlace = async (source: unknown) =>
    typeof source === "string" && isBundled(source) ? source : (await findGame(source, folder)).rules;
  let whole = world;
  for (const key of ["rules", "pvp_rules"]) {
    const source = pick(world, key) ?? undefined;
    if (source !== undefined) whole = withField(whole, [key], await at(key, inPlace(source)));
  }
  const hosted = pick(world, "hosted");
  const sources = isMapping(hosted) ? pick(hosted, "rules") : undefined;
  if (!Array.isArray(sources)) return whole;
  const rulesets = [];
  for (const [i, source] of sources.entries()) rulesets.push(await at("hosted", at("rules", at(i, inPlace(source)))));
  return withField(whole, ["hosted", "rules"], rulesets);
}
