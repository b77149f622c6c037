// A realm's walls, garrison and stance as the rules of the day allow them. A patch may have shrunk or dropped any of them.
import type { Counts } from "../../core/input/fields.js";
import { byId, sum } from "../../core/lists.js";
import { splitCount } from "../../core/numbers/split.js";
import { countOf, mapCounts } from "../ledger/post.js";
import type { Realm } from "../turn/turn.js";
import type { WorldPlan } from "../world/read.js";

type Walled = Pick<Realm, "walls">;

/** Only players have walls, so it is the rules between players that count. */
export const highestWalls = ({ pvpRules }: WorldPlan): number => pvpRules.walls?.max_level ?? 0;
export const wallsOf = (world: WorldPlan, { walls }: Walled): number => Math.min(walls, highestWalls(world));

export const garrisonRoom = (world: WorldPlan, realm: Walled): number =>
  wallsOf(world, realm) * (world.pvpRules.walls?.garrison_per_level ?? 0);

/** As much of the standing order as is at home, cut in proportion to what the walls hold. */
export function garrisonOf(world: WorldPlan, realm: Pick<Realm, "walls" | "garrison" | "units">): Counts {
  const { unit_order } = world.rules;
  const counts = unit_order.map((unit) => Math.min(countOf(realm.garrison, unit), countOf(realm.units, unit)));
  const room = garrisonRoom(world, realm);
  const fitted = sum(counts) <= room ? counts : splitCount(room, counts.map(BigInt));
  return mapCounts(byId(unit_order, fitted), (count) => count);
}

/** A scenario's `walls` and `garrison`. */
export function fortsOf(world: WorldPlan, realm: Pick<Realm, "walls" | "garrison" | "units">) {
  const walls = wallsOf(world, realm);
  if (walls === 0) return {};
  const garrison = garrisonOf(world, realm);
  return Object.keys(garrison).length === 0 ? { walls } : { walls, garrison };
}

/** A scenario's `stance` and `heroes`. */
export function tacticsOf({ rules }: WorldPlan, stance: string | null | undefined, all: readonly string[]) {
  const heroes = all.filter((hero) => Object.hasOwn(rules.heroes, hero));
  return { ...(stance && Object.hasOwn(rules.stances, stance) && { stance }), ...(heroes.length > 0 && { heroes }) };
}
