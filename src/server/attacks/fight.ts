// One fight: worked out by the engine, and then, unless it is a preview, settled.
import { createHash } from "node:crypto";
import { sortedJson } from "../../core/json.js";
import type { Losses } from "../../core/report/envelope.js";
import { type ByRole, enemyOf, ROLES } from "../../core/roles.js";
import { resolve } from "../../engine/battles.js";
import type { RatioReport } from "../../models/ratio/report.js";
import type { RatioDefender } from "../../models/ratio/scenario.js";
import type { CombatKind, TargetType, Tile } from "../database/tables.js";
import { newId } from "../ids.js";
import { added, fitting, mapCounts, negated, post } from "../ledger/post.js";
import { conditionsAt } from "../map/ground.js";
import { refuse } from "../problem.js";
import { type Turn, tell } from "../turn/turn.js";
import { lineUp, type Side, type Troop } from "./sides.js";

/** Whatever can be attacked. */
export interface Target {
  readonly type: TargetType;
  readonly id: string;
  /** Absent for the Tower, which has no terrain and no weather. */
  readonly tile?: Tile;
  readonly defender: RatioDefender;
  /** The owners of the defender's parties, in their order. An NPC has none. */
  readonly troops: readonly Troop[];
  /** What the fight does to it, beyond its owners' losses. */
  after?(report: RatioReport): void;
}

/** `time` decides the weather. */
export function fight(turn: Turn, attackers: Side, { type, tile, defender }: Target, time = turn.now) {
  const { pvpRules, rules, map } = turn.world;
  const { side: attacker, troops } = lineUp(turn, attackers, "attacker");
  const conditions = tile && conditionsAt(map, tile, time);
  const report: RatioReport = resolve({
    rules: type === "player" ? pvpRules : rules,
    ...conditions,
    attacker,
    defender,
  });
  return { report, troops };
}

/** Equal for two fights only if all that went into them is. What the attacker may not know is left out, lest it be probed. */
export function fingerprintOf({ world }: Turn, target: Target, { rules, scenario }: RatioReport): string {
  const isHidden = target.type === "player" && world.settings.intel === "met";
  const known = [rules.hash, target.id, isHidden ? { ...scenario, defender: null } : scenario];
  return createHash("sha256").update(sortedJson(known)).digest("base64url");
}

export function figuresOf({ result, combat_ratio, attacker_losses, defender_losses, plunder }: RatioReport) {
  return { result, combat_ratio, attacker_losses, defender_losses, plunder };
}

const lost = (losses: Losses) => mapCounts(losses, (count, unit) => (unit === "total" ? 0 : -count));

/** Fights and settles, and gives the answer to an attack. */
export function attack(turn: Turn, kind: CombatKind, attackers: Side, target: Target, ifUnchanged?: string) {
  const { report, troops } = fight(turn, attackers, target);
  if (ifUnchanged !== undefined && ifUnchanged !== fingerprintOf(turn, target, report))
    refuse("preview_changed", "Something has changed since that preview. Preview again.", "if_unchanged");

  const ref = newId();
  let taken = {};
  for (const [i, { realm, army = realm }] of troops.entries()) {
    const { losses = report.attacker_losses, plunder = report.plunder } = report.parties?.attacker[i] ?? {};
    const resources = fitting(army, plunder);
    post(turn, army, { reason: "combat", ref, units: lost(losses), resources });
    taken = added(taken, resources);
  }
  for (const [i, { realm, army = realm }] of target.troops.entries()) {
    const losses = report.parties?.defender[i]?.losses ?? report.defender_losses;
    post(turn, army, { reason: "combat", ref, units: lost(losses), resources: i === 0 ? negated(taken) : {} });
  }
  record(turn, { id: ref, kind, report }, target, { attacker: troops, defender: target.troops });
  target.after?.(report);
  return { ...figuresOf(report), combat_log_id: ref };
}

function record(
  turn: Turn,
  { id, kind, report }: { id: string; kind: CombatKind; report: RatioReport },
  target: Target,
  troops: ByRole<readonly Troop[]>,
): void {
  const attacker_id = troops.attacker[0]?.realm.id ?? "";
  const about = { kind, attacker_id, target_type: target.type, target_id: target.id };
  turn.changes.combats.push({ id, at: turn.now, rules_hash: report.rules.hash, report, ...about });
  for (const role of ROLES) {
    const enemy_id = troops[enemyOf(role)][0]?.realm.id ?? null;
    for (const player_id of new Set(troops[role].map(({ realm }) => realm.id))) {
      turn.changes.parties.push({ player_id, combat_id: id, role, enemy_id });
      tell(turn, player_id, "combat", { combat_log_id: id, role, result: report.result, ...about });
    }
  }
}
