// One fight: worked out by the engine, and then, unless it is a preview, settled.
import { createHash } from "node:crypto";
import { fail } from "../../core/errors.js";
import type { Counts } from "../../core/input/fields.js";
import { type Mapping, sortedJson } from "../../core/json.js";
import type { Losses } from "../../core/report/envelope.js";
import { resolve } from "../../engine/battles.js";
import type { RatioReport } from "../../models/ratio/report.js";
import type { RatioDefender } from "../../models/ratio/scenario.js";
import type { TargetType } from "../database/tables.js";
import { partyOf } from "../economy/modifiers.js";
import { named } from "../http/fields.js";
import { newId } from "../ids.js";
import { checkChange, fitting, negated, post } from "../ledger/post.js";
import { refuse } from "../problem.js";
import { type Realm, type Turn, tell } from "../turn/turn.js";

/** Whatever can be attacked. */
export interface Target {
  readonly type: TargetType;
  readonly id: string;
  readonly defender: RatioDefender;
  /** Present for a player. */
  readonly realm?: Realm;
  /** What the fight does to it, beyond a player's losses. */
  after?(report: RatioReport): void | Promise<void>;
}

export function readArmy({ world }: Turn, written: Mapping): Counts {
  const units = named("units", world.fields.units, written);
  if (Object.keys(units).length === 0) fail("no_combat", ["units"], "must have at least one unit");
  return units;
}

export function fight({ world }: Turn, attacker: Realm, units: Counts, { type, defender }: Target): RatioReport {
  const rules = type === "player" ? world.pvpRules : world.rules;
  return resolve({ rules, attacker: { ...partyOf(world, attacker, "attacker"), units }, defender });
}

/** Equal for two fights only if all that went into them is. What the attacker may not know is left out, lest it be probed. */
export function fingerprintOf({ world }: Turn, target: Target, { rules, scenario }: RatioReport): string {
  const isHidden = target.realm && world.settings.intel === "met";
  const known = [rules.hash, target.id, isHidden ? scenario.attacker : scenario];
  return createHash("sha256").update(sortedJson(known)).digest("base64url");
}

export function figuresOf({ result, combat_ratio, attacker_losses, defender_losses, plunder }: RatioReport) {
  return { result, combat_ratio, attacker_losses, defender_losses, plunder };
}

const lost = ({ total: _, ...losses }: Losses) => negated(losses);

/** Fights and settles, and gives the answer to an attack. */
export async function attack(turn: Turn, attacker: Realm, units: Counts, target: Target, ifUnchanged?: string) {
  checkChange("units", attacker.units, negated(units), "units");
  const report = fight(turn, attacker, units, target);
  if (ifUnchanged !== undefined && ifUnchanged !== fingerprintOf(turn, target, report))
    refuse("preview_changed", "Something has changed since that preview. Preview again.", "if_unchanged");

  const ref = newId();
  const resources = fitting(attacker, report.plunder);
  post(turn, attacker, { reason: "combat", ref, units: lost(report.attacker_losses), resources });
  if (target.realm)
    post(turn, target.realm, {
      reason: "combat",
      ref,
      units: lost(report.defender_losses),
      resources: negated(resources),
    });
  record(turn, ref, attacker, target, report);
  await target.after?.(report);
  return { ...figuresOf(report), combat_log_id: ref };
}

function record(turn: Turn, id: string, { id: attacker_id }: Realm, target: Target, report: RatioReport): void {
  const about = { attacker_id, target_type: target.type, target_id: target.id };
  turn.changes.combats.push({ id, at: turn.now, ...about, rules_hash: report.rules.hash, report });
  const sides = [
    { role: "attacker", player_id: attacker_id, enemy_id: target.realm?.id ?? null } as const,
    ...(target.realm ? [{ role: "defender", player_id: target.realm.id, enemy_id: attacker_id } as const] : []),
  ];
  for (const side of sides) {
    turn.changes.parties.push({ ...side, combat_id: id });
    tell(turn, side.player_id, "combat", { combat_log_id: id, role: side.role, result: report.result, ...about });
  }
}
