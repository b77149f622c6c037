// What the editor can do to a side. Each function gives a new side, or throws the library's reason why not.
import { CasusError } from "../../src/core/errors.js";
import type { Counts } from "../../src/core/input/fields.js";
import { at, sum } from "../../src/core/lists.js";
import { place } from "../../src/engine/place.js";
import { rescaled } from "../../src/models/fleet/buckets.js";
import type {
  FleetAssignment,
  FleetMove,
  FleetPlacement,
  FleetRules,
  FleetSide,
} from "../../src/models/fleet/public.js";

export interface Fleet {
  rules: FleetRules;
  side: FleetSide;
  /** The enemy's formation, for templates that ask. */
  against?: string | undefined;
}

/** Ships that move together. One from the roster has no `position`, and stands for all of its type. */
export type Handful = FleetAssignment | { unit: string; count: number; position?: undefined };

export const placed = ({ rules, side, against }: Fleet, moves?: readonly FleetMove[]): FleetPlacement =>
  place({ ...side, rules, against }, moves);

/** The value, or the reason that the rules give against it. */
export function tried<T>(make: () => T): T | CasusError {
  try {
    return make();
  } catch (error) {
    if (error instanceof CasusError) return error;
    throw error;
  }
}

export function shipsOf({ units, assignments = [] }: FleetSide): Counts {
  if (units) return units;
  const ships = new Map<string, number>();
  for (const { unit, count } of assignments) ships.set(unit, (ships.get(unit) ?? 0) + count);
  return Object.fromEntries(ships);
}

export const isAlike = (a: FleetAssignment, b: FleetAssignment): boolean =>
  a.unit === b.unit && a.position === b.position && a.hp === b.hp;

/** The library joins equal ships into one bucket. This keeps apart those that were split, while they still add up. */
export function bucketsOf({ assignments }: FleetPlacement, cuts: readonly FleetAssignment[] = []): FleetAssignment[] {
  return assignments.flatMap((bucket) => {
    const parts = cuts.filter((cut) => isAlike(cut, bucket) && cut.count > 0);
    return sum(parts.map(({ count }) => count)) === bucket.count ? parts : [bucket];
  });
}

const unarranged = ({ units: _u, assignments: _a, formation: _f, template: _t, ...rest }: FleetSide): FleetSide => rest;

function standing(side: FleetSide, { formation }: FleetPlacement, assignments: FleetAssignment[]): FleetSide {
  return { ...unarranged(side), ...(formation !== null && { formation }), assignments };
}

export function moveOf({ groups }: FleetPlacement, ships: Handful, to: string): FleetMove {
  if (ships.position === undefined) return { unit: ships.unit, to };
  const { unit, position, count, hp } = ships;
  const group = groups.find((it) => it.unit === unit && it.position === position);
  return { unit, from: position, to, count, hp: hp ?? group?.full_hp };
}

export function moved(fleet: Fleet, moves: readonly FleetMove[]): FleetSide {
  const placement = placed(fleet, moves);
  const cuts = [...(fleet.side.assignments ?? [])];
  for (const { unit, from, count } of moves) {
    const gone = cuts.findIndex((cut) => cut.unit === unit && cut.position === from && cut.count === count);
    if (gone >= 0) cuts.splice(gone, 1);
  }
  return standing(fleet.side, placement, bucketsOf(placement, cuts));
}

/** Cuts `count` ships off a bucket. Both parts stay where they are. */
export function split(fleet: Fleet, index: number, count: number): FleetSide {
  const placement = placed(fleet);
  const buckets = bucketsOf(placement, fleet.side.assignments);
  const bucket = at(buckets, index);
  const parts = [bucket.count - count, count].map((part) => ({ ...bucket, count: part }));
  return standing(fleet.side, placement, buckets.toSpliced(index, 1, ...parts));
}

export type Plan = Pick<FleetSide, "formation" | "template" | "templates">;

/** Places the ships automatically, by a formation or a template. */
export function replaced(fleet: Fleet, plan: Plan, units: Counts = shipsOf(fleet.side)): FleetSide {
  const side = { ...unarranged(fleet.side), ...plan, units };
  const [before, after] = [placed(fleet), placed({ ...fleet, side })];
  const isPlain = plan.templates === undefined && before.assignments.every(({ hp }) => hp === undefined);
  return isPlain ? side : standing(fleet.side, after, withWounds(before, after));
}

/** Stands unhurt `assignments` in a formation, and gives the ships their wounds back. */
export function restood(fleet: Fleet, formation: string | undefined, assignments: FleetAssignment[]): FleetSide {
  const after = placed({ ...fleet, side: { ...unarranged(fleet.side), formation, assignments } });
  return standing(fleet.side, after, withWounds(placed(fleet), after));
}

/** Changes formation. Ships that were placed by hand stay where they are, if there is room. */
export function reformed(fleet: Fleet, formation: string | undefined): { side: FleetSide; crowded?: string } {
  const automatic = () => replaced(fleet, formation === undefined ? {} : { formation });
  if (!fleet.side.assignments) return { side: automatic() };
  const unhurt = fleet.side.assignments.map(({ hp: _hp, ...bucket }) => bucket);
  const kept = tried(() => restood(fleet, formation, unhurt));
  return kept instanceof CasusError ? { side: automatic(), crowded: kept.reason } : { side: kept };
}

/** Wounded ships keep their share of HP, and their position where it still has their type; else they go to the rear. */
function withWounds(before: FleetPlacement, after: FleetPlacement): FleetAssignment[] {
  const seats = after.groups.map((group) => ({ ...group, free: group.count }));
  const wounds = before.groups.flatMap((group) =>
    group.buckets.filter(({ hp }) => hp < group.full_hp).map((bucket) => ({ ...bucket, group })),
  );
  const wounded: FleetAssignment[] = [];
  for (const isStaying of [true, false]) {
    for (const wound of wounds) {
      for (const seat of seats.toReversed()) {
        const { unit, position, full_hp } = seat;
        const count = Math.min(wound.count, seat.free);
        if (count === 0 || unit !== wound.group.unit || (isStaying && position !== wound.group.position)) continue;
        wounded.push({ unit, position, count, hp: rescaled(wound.hp, wound.group.full_hp, full_hp) });
        wound.count -= count;
        seat.free -= count;
      }
    }
  }
  const unhurt = seats
    .filter(({ free }) => free > 0)
    .map(({ unit, position, free }) => ({ unit, position, count: free }));
  return [...unhurt, ...wounded];
}
