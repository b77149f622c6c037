import { fail } from "../../core/errors.js";
import { type Fleet, type Group, NONE, newGroup, recount } from "./fleet.js";
import { type Plan, slotOf } from "./placement.js";

/** Stands unhurt ships as the grid says, which fixes their full HP. It reuses the groups in `spare`, by slot. */
export function stand(fleet: Fleet, plan: Plan, grid: readonly number[], spare: (Group | undefined)[] = []): void {
  const { tables, groups } = fleet;
  let used = 0;
  for (let position = 0; position < tables.positions.length; position++) {
    for (let unit = 0; unit < tables.units.length; unit++) {
      const slot = slotOf(tables, position, unit);
      if (grid[slot] === 0) continue;
      const group = spare[slot] ?? newGroup(unit, position);
      spare[slot] = group;
      group.ships = grid[slot] as number;
      group.mix = undefined;
      group.uses = NONE;
      group.isCloaked = false;
      group.sheet = undefined;
      groups[used++] = group;
    }
  }
  if (groups.length > used) groups.length = used;
  fleet.formation = plan.formation;
  fleet.template = plan.template?.name;
  recount(fleet);
  fleet.pool = 0;
  for (const group of groups) {
    group.fullHp = fleet.arithmetic.fullHp(fleet, group);
    group.pool = group.ships * group.fullHp;
    fleet.pool += group.pool;
  }
  if (fleet.pool > Number.MAX_SAFE_INTEGER)
    fail("limit_exceeded", [fleet.role], "its HP would pass 2^53, too large to state exactly");
}
