// The chance of winning the combat at hand, for a side that retreats when it falls under a figure.
import { lazy } from "../../../core/lazy.js";
import { at, sum } from "../../../core/lists.js";
import { byRole } from "../../../core/roles.js";
import { type Action, across, type Battle, type Fate, lineOf, type Side } from "../battle.js";
import { undamaged } from "../hits.js";
import { resultBetween } from "../outcome.js";
import { ATTACKER } from "../setup.js";
import { combatants, meanTimesFaces, volleyOf } from "../volley.js";
import { budget, isHopeless, type Spend, withinBudget } from "./budget.js";
import { expectation } from "./chain.js";
import { graphOf } from "./graph.js";

export function exactOutlook(action: Action, spend: Spend): Fate["outlook"] {
  const solver = lazy(() => {
    const graph = graphOf({ setup: action.setup, steps: action.steps, toTheDeath: true }, spend, roughOutlook, {
      stopsAt: ({ round }) => round === 0,
    });
    const chances = byRole((role) =>
      expectation(graph, (end) => {
        const battle = graph.load(end);
        const { combat } = at(action.steps, battle.next - 1);
        return combat && resultBetween(battle, combat) === (role === "attacker" ? "victory" : "defeat") ? 1 : 0;
      }),
    );
    return { graph, chances };
  });
  return (battle, { who }) => {
    const { graph, chances } = solver();
    return chances[who === ATTACKER ? "attacker" : "defender"](graph.numberOf(battle));
  };
}

/** For rolled battles, which must go on: exact while the budget lasts, and rough from then on. */
export function patientOutlook(action: Action): Fate["outlook"] {
  const exact = lazy(() => (isHopeless(action.setup) ? undefined : exactOutlook(action, budget())));
  let isSpent = false;
  return (battle, side) => {
    const chance = isSpent ? undefined : withinBudget(() => exact()?.(battle, side));
    isSpent = chance === undefined;
    return chance ?? roughOutlook(battle, side);
  };
}

/** Lanchester's square law, sharpened: only fleets too large to solve come here, and luck decides little between those. */
function roughOutlook(battle: Battle, side: Side): number {
  const [ours, theirs] = [strengthOf(battle, side), strengthOf(battle, across(side))];
  if (ours === 0) return 0;
  let against = theirs / ours;
  for (let squarings = 0; squarings < 3; squarings++) against *= against;
  return 1 / (1 + against);
}

/** The hits that a side scores in a round, times those that it can take. */
function strengthOf(battle: Battle, side: Side): number {
  const [units, armour] = [combatants(battle, side), undamaged(battle, side)];
  const endurance = sum(lineOf(battle, side).map((unit) => at(units, unit) + at(armour, unit)));
  return endurance * meanTimesFaces(volleyOf(battle, side, "combat", units));
}
