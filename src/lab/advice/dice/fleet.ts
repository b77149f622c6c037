import { at, sum } from "../../../core/lists.js";
import type { DiceOdds } from "../../../models/dice/public.js";
import type { DiceSide } from "../../../models/dice/scenario.js";
import { MOST_UNITS } from "../../../models/dice/stats.js";
import { armyNamed } from "../../prices.js";
import { armiesWithin } from "../armies.js";
import { mostOfEach } from "../request.js";
import { casualtiesAmong, choose, effortFor, permutations, statsOf, type Table } from "./table.js";

type Army = readonly number[];

/**
 * A fleet is only as good as its order of losses. So the answer is proven only where every fleet can be tried in every
 * order; otherwise each loses its cheapest units first.
 */
export function bestFleet(table: Table, given: DiceSide): { side: DiceSide; proven: boolean } | undefined {
  const { rules, worth } = table;
  const { isFlyable, ...armies } = fleetsOf(table, given);
  const cheapestFirst = (army: Army): DiceSide | undefined => {
    const units = armyNamed(rules.unit_order, army);
    const loss_order = casualtiesAmong(table, units).sort((a, b) => worth({ [a]: 1 }) - worth({ [b]: 1 }));
    return isFlyable(army) ? { ...given, units, loss_order } : undefined;
  };
  const rate = ({ victory }: DiceOdds, { units = {} }: DiceSide) => [victory, -worth(units)];
  const effort = (isReordered: boolean) => {
    const efforts = [...armies.starts()].map((army) => effortFor(table, cheapestFirst(army) ?? {}, isReordered));
    return efforts.sort((a, b) => a - b)[efforts.length >> 1] ?? 0;
  };

  const sides: DiceSide[] = [];
  const most = effort(true);
  for (const army of armies.all()) {
    const side = cheapestFirst(army);
    for (const loss_order of permutations(side?.loss_order ?? [])) {
      if (sides.push({ ...side, loss_order }) <= most) continue;
      const best = choose(table, armies, effort(false), cheapestFirst, rate);
      return best && { ...best, proven: false };
    }
  }
  return choose(table, { all: () => sides, starts: () => [], neighbours: () => [] }, most, (side) => side, rate);
}

function fleetsOf({ question, rules, place }: Table, side: DiceSide) {
  const stats = rules.unit_order.map((unit) => statsOf(rules, side, unit));
  const most = mostOfEach(question, MOST_UNITS).map((count, i) => {
    const { kind, bombardment, pieces = count } = at(stats, i);
    const helps = kind === "ship" ? place !== "ground" || bombardment : kind === "ground_force" && place !== "space";
    return helps ? Math.min(count, pieces) : 0;
  });
  const mustCarry = place !== "ground" && question.scenario.check_capacity !== false;
  const spareCapacity = (army: Army) =>
    sum(stats.map(({ capacity = 0, carried, move }, i) => at(army, i) * (capacity - (carried && !move ? 1 : 0))));
  const isFlyable = (army: Army) => sum(army) > 0 && !(mustCarry && spareCapacity(army) < 0);
  function* flyable(all: Iterable<Army>) {
    for (const army of all) if (isFlyable(army)) yield army;
  }

  const armies = armiesWithin(most, question.purses);
  const uncarried = armiesWithin(
    most.map((count, i) => (at(stats, i).carried ? 0 : count)),
    question.purses,
  );
  return {
    isFlyable,
    all: () => flyable(armies.all()),
    starts: () => flyable([...uncarried.starts(), ...armies.starts()]),
    neighbours: armies.neighbours,
  };
}
