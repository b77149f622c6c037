// What one player may know of another's defence.
import type { Counts } from "../../core/input/fields.js";
import type { RatioReport } from "../../models/ratio/report.js";
import type { RatioDefender } from "../../models/ratio/scenario.js";
import { partyOf } from "../economy/modifiers.js";
import { countOf, mapCounts } from "../ledger/post.js";
import type { Realm, Turn } from "../turn/turn.js";
import type { WorldPlan } from "../world/read.js";

/** The whole truth. Accumulators and training queues are no part of it. */
export const defenceOf = ({ world }: Turn, realm: Realm): RatioDefender => ({
  ...partyOf(world, realm, "defender"),
  units: realm.units,
  resources: realm.resources,
});

/** One side of a report as that fight left it, without whatever a patch has dropped since. */
function leftOf(
  { rules, modifierTargets }: WorldPlan,
  report: RatioReport,
  role: "attacker" | "defender",
): RatioDefender {
  const { faction, units = {}, modifiers = [], resources }: RatioDefender = report.scenario[role];
  const less = (counts: Counts, lost: Counts, names: readonly string[]) =>
    mapCounts(counts, (count, name) => (names.includes(name) ? count - countOf(lost, name) : 0));
  return {
    ...(faction !== undefined && faction in rules.factions && { faction }),
    units: less(units, report[`${role}_losses`], rules.unit_order),
    modifiers: modifiers.filter(({ unit }) => unit === undefined || modifierTargets.has(unit)),
    ...(resources && { resources: less(resources, report.plunder, rules.resources) }),
  };
}

export async function intelOn(turn: Turn, viewer: string, enemy: Realm) {
  if (turn.world.settings.intel === "open" || viewer === enemy.id)
    return { asOf: turn.now, defender: defenceOf(turn, enemy) };
  const met = await turn.db
    .selectFrom("combat_parties as party")
    .innerJoin("combats", "combats.id", "party.combat_id")
    .select(["at", "role", "report"])
    .where("player_id", "=", viewer)
    .where("enemy_id", "=", enemy.id)
    .orderBy("party.id", "desc")
    .limit(1)
    .executeTakeFirst();
  return (
    met && { asOf: met.at, defender: leftOf(turn.world, met.report, met.role === "attacker" ? "defender" : "attacker") }
  );
}
