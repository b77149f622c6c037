import { sum } from "../../../core/lists.js";
import { type Action, begin } from "../battle.js";
import type { Setup } from "../setup.js";
import { budget, WORK, withinBudget } from "./budget.js";
import { eachEnd } from "./chain.js";
import { type Endings, gatherer } from "./endings.js";
import { type GraphOptions, graphOf } from "./graph.js";
import { exactOutlook } from "./outlook.js";

/** Two lines of units meet in a state for each pair of losses, with a transition for each pair of hits. */
function isHopeless({ place, players, tables }: Setup): boolean {
  const [ours = 0, ...theirs] = players.map(({ count, ships, troops }) =>
    sum(count.filter((_, slot) => (place === "ground" ? troops : ships).includes(slot % tables.units.length))),
  );
  return theirs.some((size) => (ours * size * Math.min(ours, size) * Math.min(ours, size)) / 6 > WORK);
}

/** The exact endings of any action, or undefined past the budget. */
export function solveExactly(action: Action, options?: GraphOptions): Endings | undefined {
  if (isHopeless(action.setup)) return undefined;
  return withinBudget(() => {
    const spend = budget();
    const graph = graphOf(action, spend, exactOutlook(action, spend), options);
    const { endings, gather } = gatherer(action.setup);
    eachEnd(graph, graph.numberOf(begin(action, graph.fate)), (end, chance) => gather(graph.load(end), chance));
    return endings;
  });
}
