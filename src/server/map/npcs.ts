// An NPC's army is never stored until it has fought: its id and generation seed it. A respawn needs no timer either, since
// whoever looks next sees that the time has passed.
import { entry } from "../../core/lists.js";
import type { RatioReport } from "../../models/ratio/report.js";
import type { RatioRules } from "../../models/ratio/ruleset.js";
import type { RatioDefender } from "../../models/ratio/scenario.js";
import { countOf, mapCounts } from "../ledger/post.js";
import { SECOND_MS } from "../time.js";
import type { Npc, Turn } from "../turn/turn.js";

const DEFAULT_RESPAWN_SECONDS = 3600;

export function respawnIfDue(npc: Npc, now: number): void {
  if (npc.respawn_at === null || npc.respawn_at > now) return;
  Object.assign(npc, { generation: npc.generation + 1, survivors: null, defeated: false, respawn_at: null });
}

export function npcDefender(rules: RatioRules, { id, kind, generation, survivors }: Npc): RatioDefender {
  if (survivors === null) return { npc: kind, seed: `${id}:${generation}` };
  return { npc: kind, units: mapCounts(survivors, (count, unit) => (rules.unit_order.includes(unit) ? count : 0)) };
}

/** A defeat starts its timer. So does its first loss in a fight that it wins, and later ones leave that timer be. */
export function afterFight(turn: Turn, npc: Npc, { result, target, defender_losses }: RatioReport): void {
  const { respawn_seconds = DEFAULT_RESPAWN_SECONDS } = entry(turn.world.rules.npcs, npc.kind);
  const timer = turn.now + respawn_seconds * SECOND_MS;
  npc.defeated = result === "victory";
  npc.survivors = npc.defeated ? {} : mapCounts(target?.units ?? {}, (n, unit) => n - countOf(defender_losses, unit));
  npc.respawn_at = npc.defeated ? timer : (npc.respawn_at ?? timer);
  npc.fought_at = turn.now;
  turn.changes.npcs.add(npc);
}
