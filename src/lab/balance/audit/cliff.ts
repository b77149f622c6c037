import type { Counts } from "../../../core/input/fields.js";
import { at } from "../../../core/lists.js";
import { figure, percent } from "../../../core/report/figures.js";
import type { Arena } from "../arena.js";
import type { Finding } from "../report.js";
import { type Bout, boutsOf, largest, onAverage, verb, worstOf } from "./bout.js";

/** One unit must swing this part of an army's cost, and this many times its own. */
const SWING = 0.1;
const LEVERAGE = 20;
const SCALES = [1 / 16, 1 / 8, 1 / 4, 1 / 2, 3 / 4, 1, 1.5, 2, 4, 8, 16];

/** One unit more, of the army's own type at the steepest point, or of any other. */
export function auditCliffs(arena: Arena): Finding[] {
  const worst = worstOf(boutsOf(arena).flatMap((bout) => cliffsIn(arena, bout)));
  if (!worst) return [];
  const { bout, count, more, army, before, after } = worst;
  const shares = [before, after].map(({ lost, brought }) => lost / brought);
  const battle = `${verb(bout)} ${figure(bout.enemies)} ${bout.enemy}, ${figure(count)} ${bout.unit}`;
  return [
    {
      kind: "cliff",
      message: `One unit swings the losses: ${battle} lose ${percent(at(shares, 0), 0)} of their army${onAverage(arena)}, but with one more ${more} they lose ${percent(at(shares, 1), 0)}.`,
      scenario: bout.scenario(army),
      baseline: bout.scenario({ [bout.unit]: count }),
      names: [...new Set([more, bout.unit])],
      figures: { count, share_before: at(shares, 0), share_after: at(shares, 1) },
    },
  ];
}

function cliffsIn(arena: Arena, bout: Bout) {
  const { unit } = bout;
  const { priceOf, budget } = arena.cost;
  const most = largest(arena, bout) - 1;
  // No unit can swing more than the whole army.
  const candidates = arena.panel.filter((more) => LEVERAGE * priceOf(more) <= Math.max(budget, most * priceOf(unit)));
  const counts = candidates.includes(unit) ? steepest(bout, most) : [];
  const steps: [number, string][] = [
    ...counts.map((count): [number, string] => [count, unit]),
    ...candidates.map((more): [number, string] => [Math.min(most, bout.count), more]),
  ];
  return steps.flatMap(([count, more]) => {
    const army: Counts = more === unit ? { [unit]: count + 1 } : { [unit]: count, [more]: 1 };
    const [before, after] = [bout.fight({ [unit]: count }), bout.fight(army)];
    const swing = Math.abs(after.lost - before.lost);
    const isFlaw = swing >= SWING * before.brought && swing >= LEVERAGE * priceOf(more);
    return isFlaw ? [{ bout, count, more, army, before, after, harm: swing / before.brought }] : [];
  });
}

/** In each stretch where the share lost changes enough, halves towards the greater change, down to one unit. */
function steepest({ unit, count, fight }: Bout, most: number): number[] {
  const pointAt = (size: number) => {
    const { lost, brought } = fight({ [unit]: size });
    return { size, share: lost / brought };
  };
  const points = [...new Set(SCALES.map((scale) => Math.min(most, Math.ceil(scale * count))))].map(pointAt);
  return points.slice(1).flatMap((end, i) => {
    let [low, high] = [at(points, i), end];
    while (high.size - low.size > 1 && Math.abs(high.share - low.share) >= SWING / 2) {
      const middle = pointAt(Math.floor((low.size + high.size) / 2));
      if (Math.abs(middle.share - low.share) > Math.abs(high.share - middle.share)) high = middle;
      else low = middle;
    }
    return high.size - low.size === 1 ? [low.size] : [];
  });
}
