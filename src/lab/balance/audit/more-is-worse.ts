import { figure, percent } from "../../../core/report/figures.js";
import type { Arena } from "../arena.js";
import type { Finding } from "../report.js";
import { type Bout, boutsOf, largest, verb, worstOf } from "./bout.js";

/** With dice, the chance of winning must fall by this much. */
const FALL = 0.05;
/** Reinforcements, as parts of the army's headcount. */
const PARTS = [0.1, 1];

/** An army that only just wins, and the same with more troops of any type. */
export function auditReinforcements(arena: Arena): Finding[] {
  const worst = worstOf(boutsOf(arena).flatMap((bout) => reinforcementsIn(arena, bout)));
  if (!worst) return [];
  const { bout, count, more, added, army, before, after } = worst;
  const battle = `${figure(count)} ${bout.unit} ${verb(bout)} ${figure(bout.enemies)} ${bout.enemy}`;
  const [was, is] =
    arena.game.model.name === "dice"
      ? [before, after].map(({ win }) => `win ${percent(win, 0)} of the time`)
      : ["win", after.win > 0 ? "only draw" : "lose"];
  return [
    {
      kind: "more_is_worse",
      message: `More troops do worse: ${battle} ${was}, but with ${figure(added)} more ${more} beside them they ${is}.`,
      scenario: bout.scenario(army),
      baseline: bout.scenario({ [bout.unit]: count }),
      names: [...new Set([more, bout.unit])],
      figures: { added, win_before: before.win, win_after: after.win },
    },
  ];
}

function reinforcementsIn(arena: Arena, bout: Bout) {
  const count = fewestToWin(bout, largest(arena, bout));
  if (count === undefined) return [];
  const before = bout.fight({ [bout.unit]: count });
  return arena.panel.flatMap((more) =>
    PARTS.flatMap((part) => {
      const added = Math.ceil(part * count);
      const army = more === bout.unit ? { [more]: count + added } : { [bout.unit]: count, [more]: added };
      if (
        (army[more] ?? 0) > arena.mostUnits ||
        (arena.game.model.name === "dice" && added * arena.cost.priceOf(more) > arena.cost.budget)
      )
        return [];
      const after = bout.fight(army);
      const fall = before.win - after.win;
      // The larger the reinforcement that still loses, the plainer the flaw.
      return fall >= FALL ? [{ bout, count, more, added, army, before, after, harm: fall * (1 + part) }] : [];
    }),
  );
}

function fewestToWin({ unit, fight }: Bout, most: number): number | undefined {
  const wins = (count: number) => fight({ [unit]: count }).win > 0.5;
  let [low, high] = [0, 1];
  for (; !wins(high); [low, high] = [high, Math.min(most, 2 * high)]) if (high >= most) return undefined;
  while (high - low > 1) {
    const middle = Math.floor((low + high) / 2);
    if (wins(middle)) high = middle;
    else low = middle;
  }
  return high;
}
