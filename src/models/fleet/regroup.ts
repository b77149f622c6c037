// Moving a fleet's ships, with their wounds and their abilities, into new groups.
import { bucketsOf, fill, rescaled } from "./buckets.js";
import { type Fleet, type Group, living, recount, type Use } from "./fleet.js";
import { type Plan, slotNamed, slotOf } from "./placement.js";
import type { Bucket } from "./report.js";
import type { FleetAssignment } from "./scenario.js";
import { stand } from "./stand.js";
import { useOf } from "./steps/abilities.js";

/** A bucket on the move, with the full HP of the group that it left. */
interface Moving extends Bucket {
  readonly fullHp: number;
}

/** An assignment with `hp` calls for the ships that have so much. Of the rest, the soundest go furthest forward. */
export function regroup(
  fleet: Fleet,
  plan: Plan,
  grid: readonly number[],
  assignments: readonly FleetAssignment[],
): void {
  const before = living(fleet);
  stand(fleet, plan, grid);
  for (const unit of new Set(before.map((group) => group.unit))) {
    const old = before.filter((group) => group.unit === unit);
    const moving = old.flatMap((group) => bucketsOf(group).map((bucket) => ({ ...bucket, fullHp: group.fullHp })));
    moving.sort((a, b) => Number(BigInt(b.hp) * BigInt(a.fullHp) - BigInt(a.hp) * BigInt(b.fullHp)));
    const seats = fleet.groups
      .filter((group) => group.unit === unit)
      .map((group): Seats => ({ group, free: group.ships, taken: [] }));
    for (const seat of seats) {
      const slot = slotOf(fleet.tables, seat.group.position, unit);
      const called = assignments.filter(
        (assignment) => assignment.hp !== undefined && slotNamed(fleet.tables, assignment) === slot,
      );
      for (const { hp, count } of called)
        take(
          seat,
          moving.filter((bucket) => bucket.hp === hp),
          count,
        );
    }
    for (const seat of seats) {
      take(seat, moving, seat.free);
      fill(seat.group, seat.taken);
      seat.group.uses = sharedUses(old);
    }
  }
  recount(fleet);
}

interface Seats {
  readonly group: Group;
  free: number;
  readonly taken: Bucket[];
}

function take(seats: Seats, buckets: readonly Moving[], most: number): void {
  let wanted = Math.min(most, seats.free);
  for (const bucket of buckets) {
    const count = Math.min(wanted, bucket.count);
    if (count === 0) continue;
    seats.taken.push({ count, hp: rescaled(bucket.hp, bucket.fullHp, seats.group.fullHp) });
    bucket.count -= count;
    seats.free -= count;
    wanted -= count;
  }
}

/** Regrouping gains nothing: a type keeps its longest cooldown, and an effect only for as long as all its groups had it. */
function sharedUses(groups: readonly Group[]): Use[] {
  const abilities = new Set(groups.flatMap(({ uses }) => uses.map(({ ability }) => ability)));
  return [...abilities].map((ability) => {
    const all = (key: "until" | "ready" | "seen") => groups.map((group) => useOf(group, ability)?.[key] ?? 0);
    return {
      ability,
      until: Math.min(...all("until")),
      ready: Math.max(...all("ready")),
      seen: Math.min(...all("seen")),
    };
  });
}
