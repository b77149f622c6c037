import { figure, percent } from "../../../core/report/figures.js";
import type { Arena } from "../arena.js";
import type { Finding } from "../report.js";
import { type Bout, boutsOf, onAverage, verb, worstOf } from "./bout.js";

/** Decoys cost up to this part of the army. To count, they must save this many times their cost, and this part of its losses. */
const OUTLAY = 0.01;
const RETURN = 10;
const SAVED = 0.1;
const CHEAPEST_TRIED = 3;

/** A few cheap units that die in an army's place. */
export function auditDecoys(arena: Arena): Finding[] {
  const { priceOf } = arena.cost;
  const cheapest = arena.panel.toSorted((a, b) => priceOf(a) - priceOf(b)).slice(0, CHEAPEST_TRIED);
  const decoys = arena.panel.length > 12 ? cheapest : arena.panel;
  const worst = worstOf(boutsOf(arena).flatMap((bout) => decoysIn(arena, bout, decoys)));
  if (!worst) return [];
  const { bout, decoy, count, before, after, harm } = worst;
  const army = { [bout.unit]: bout.count };
  const battle = `${figure(bout.count)} ${bout.unit} ${verb(bout)} ${figure(bout.enemies)} ${bout.enemy}`;
  const saved = 1 - after.lost / before.lost;
  return [
    {
      kind: "decoy",
      message: `A decoy shields an army: with ${figure(count)} ${decoy} added, ${battle} lose ${figure(after.lostOf(bout.unit))} in place of ${figure(before.lostOf(bout.unit))}${onAverage(arena)}. That saves ${percent(saved, 0)} of the losses, ${figure(harm, 0)} times the decoy's cost.`,
      scenario: bout.scenario({ ...army, [decoy]: count }),
      baseline: bout.scenario(army),
      names: [decoy, bout.unit],
      figures: { decoys: count, saved, times_its_cost: harm },
    },
  ];
}

function decoysIn({ cost: { priceOf }, mostUnits }: Arena, bout: Bout, decoys: readonly string[]) {
  const { unit } = bout;
  const before = bout.fight({ [unit]: bout.count });
  return decoys.flatMap((decoy) => {
    const counts = [1];
    const most = Math.min(mostUnits, (OUTLAY * before.brought) / priceOf(decoy));
    for (let count = 4; count <= most; count *= 4) counts.push(count);
    return counts.flatMap((count) => {
      const outlay = count * priceOf(decoy);
      if (decoy === unit || before.lost < RETURN * outlay) return [];
      const after = bout.fight({ [unit]: bout.count, [decoy]: count });
      const saved = before.lost - after.lost;
      // Units that tip the result, or that live, are help and not a decoy.
      const isDecoy = Math.abs(after.win - before.win) < 0.5 && after.lostOf(decoy) >= count / 2;
      const isFlaw = isDecoy && saved >= RETURN * outlay && saved >= SAVED * before.lost;
      return isFlaw ? [{ bout, decoy, count, before, after, harm: saved / outlay }] : [];
    });
  });
}
