// What one player may know of another's defence.
import { sql } from "kysely";
import type { Counts } from "../../core/input/fields.js";
import type { Role } from "../../core/roles.js";
import type { RatioReport } from "../../models/ratio/report.js";
import type { RatioDefender, RatioParty } from "../../models/ratio/scenario.js";
import { fortsOf, tacticsOf } from "../defence/posture.js";
import { countOf, mapCounts } from "../ledger/post.js";
import type { Turn } from "../turn/turn.js";
import type { WorldPlan } from "../world/read.js";
import type { Target } from "./fight.js";

/** One side of a report as that fight left it, without whatever a patch has dropped since. */
function leftOf(world: WorldPlan, report: RatioReport, role: Role): RatioDefender {
  const { rules, modifierTargets } = world;
  const side: RatioDefender = report.scenario[role];
  const less = (counts: Counts, lost: Counts, names: readonly string[]) =>
    mapCounts(counts, (count, name) => (names.includes(name) ? count - countOf(lost, name) : 0));
  const partyLeft = ({ name, faction, units = {}, modifiers = [] }: RatioDefender, i: number): RatioParty => ({
    ...(name !== undefined && { name }),
    ...(faction !== undefined && Object.hasOwn(rules.factions, faction) && { faction }),
    units: less(units, report.parties?.[role][i]?.losses ?? report[`${role}_losses`], rules.unit_order),
    modifiers: modifiers.filter(({ unit }) => unit === undefined || modifierTargets.has(unit)),
  });
  const leader = partyLeft(side, 0);
  const { stance, heroes = [], allies, walls = 0, garrison = {}, resources } = side;
  return {
    ...leader,
    ...tacticsOf(world, stance, heroes),
    ...(allies && { allies: allies.map((ally, i) => partyLeft(ally, i + 1)) }),
    ...fortsOf(world, { walls, garrison, units: leader.units }),
    ...(resources && { resources: less(resources, report.plunder, rules.resources) }),
  };
}

/** Undefined where the viewer may know nothing. */
export async function intelOn(turn: Turn, viewer: string, { type, id, defender, troops }: Target) {
  if (type !== "player" || turn.world.settings.intel === "open" || viewer === id) return { asOf: turn.now, defender };
  // A sight of their home is worth more than a later one of an army that they sent, which could be a single soldier.
  const isCamp = troops[0]?.army !== undefined;
  const wasAtHome = sql`(role = 'attacker' and kind not in ('sally', 'relief'))`;
  const met = await turn.db
    .selectFrom("combat_parties as party")
    .innerJoin("combats", "combats.id", "party.combat_id")
    .select(["at", "role", "report"])
    .where("player_id", "=", viewer)
    .where("enemy_id", "=", id)
    .orderBy(wasAtHome, isCamp ? "asc" : "desc")
    .orderBy("party.id", "desc")
    .limit(1)
    .executeTakeFirst();
  if (!met) return undefined;
  const left = leftOf(turn.world, met.report, met.role === "attacker" ? "defender" : "attacker");
  const { walls: _, garrison: __, resources: ___, ...inCamp } = left;
  return { asOf: met.at, defender: isCamp ? inCamp : left };
}
