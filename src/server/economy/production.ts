// Production waits in accumulators, where no raid can reach it, until it is collected.
import type { Counts } from "../../core/input/fields.js";
import { LIMITS } from "../../core/limits.js";
import { added, countOf, fitting, mapCounts, negated, post } from "../ledger/post.js";
import { HOUR_MS } from "../time.js";
import type { Realm, Turn } from "../turn/turn.js";
import type { Economy } from "../world/schema.js";

export const capacityOf = ({ production_per_hour, accumulator_hours }: Economy): Counts =>
  mapCounts(production_per_hour, (rate) => Math.min(rate * accumulator_hours, LIMITS.resourceAmount));

/** Counted from a fixed zero, so that no fraction is lost however often it is worked out. */
const producedBy = (rate: number, time: number) => (BigInt(rate) * BigInt(time)) / BigInt(HOUR_MS);

export function produce({ world: { economy }, now }: Turn, realm: Realm): void {
  if (realm.besieged_by !== null) return;
  const capacity = capacityOf(economy);
  const produced = mapCounts(economy.production_per_hour, (rate, name) => {
    const room = countOf(capacity, name) - countOf(realm.accumulators, name);
    return Math.max(0, Math.min(room, Number(producedBy(rate, now) - producedBy(rate, realm.settled_at))));
  });
  realm.accumulators = added(realm.accumulators, produced);
}

export function collect(turn: Turn, realm: Realm): Counts {
  const exists = (name: string) => turn.world.rules.resources.includes(name);
  const resources = mapCounts(fitting(realm, realm.accumulators), (amount, name) => (exists(name) ? amount : 0));
  post(turn, realm, { reason: "collect", resources });
  realm.accumulators = added(realm.accumulators, negated(resources));
  return resources;
}
