// A siege: an army camps at a player's home, stops its production, and wears its walls down.
import { sum } from "../../core/lists.js";
import { attack } from "../attacks/fight.js";
import type { Side } from "../attacks/sides.js";
import { campTarget } from "../attacks/targets.js";
import { wallsOf } from "../defence/posture.js";
import { SECOND_MS } from "../time.js";
import type { Army, Realm, Turn } from "../turn/turn.js";
import type { WorldPlan } from "../world/read.js";
import { change, disbandFallen, turnHome } from "./homeward.js";
import { tellOf } from "./news.js";
import { columnOf } from "./roster.js";

const intervalMs = ({ war }: WorldPlan) => war.sieges.interval_seconds * SECOND_MS;

export function pitchCamp(turn: Turn, leader: Army, besieged: Realm): void {
  for (const army of columnOf(turn, leader)) change(turn, army, { state: "besieging" });
  change(turn, leader, { due_at: turn.now + intervalMs(turn.world) });
  besieged.besieged_by = leader.id;
  tellOf(turn, leader, "siege_began", {}, hearersOf(turn, leader));
}

const hearersOf = (turn: Turn, leader: Army) => [leader.target_id, ...columnOf(turn, leader).map((it) => it.player_id)];

/** What some armies do to walls in one interval. A unit's own figure comes before its class's. */
export function wearBy({ rules, war }: WorldPlan, armies: readonly Army[]): number {
  const { engines } = war.sieges;
  const each = (unit: string) => engines[unit] ?? engines[rules.units[unit]?.class ?? ""] ?? 0;
  return sum(armies.flatMap(({ units }) => Object.entries(units).map(([unit, count]) => count * each(unit))));
}

/** One interval has passed. */
export function batter(turn: Turn, leader: Army, besieged: Realm): void {
  const { world, now } = turn;
  const { strength } = world.war.walls;
  const [walls, wear] = [wallsOf(world, besieged), wearBy(world, columnOf(turn, leader))];
  if (walls > 0 && wear > 0) {
    const damage = Math.min(besieged.wall_damage + wear, walls * strength);
    Object.assign(besieged, { walls: walls - Math.floor(damage / strength), wall_damage: damage % strength });
    tellOf(turn, leader, "walls_worn", { walls: besieged.walls }, hearersOf(turn, leader));
  }
  if (now - leader.leg.ends_at >= world.war.sieges.most_intervals * intervalMs(world)) turnHome(turn, leader, "done");
  else change(turn, leader, { due_at: now + intervalMs(world) });
}

/** A sally or a relief. If it wins, the siege is over. */
export function stormCamp(turn: Turn, kind: "sally" | "relief", attackers: Side, leader: Army, ifUnchanged?: string) {
  const column = columnOf(turn, leader);
  const figures = attack(turn, kind, attackers, campTarget(turn, leader), ifUnchanged);
  if (figures.result === "victory") turnHome(turn, leader, "beaten");
  else disbandFallen(turn, column);
  return figures;
}
