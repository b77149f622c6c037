import { type Action, begin } from "../battle.js";
import { budget, isHopeless, withinBudget } from "./budget.js";
import { eachEnd } from "./chain.js";
import { type Endings, gatherer } from "./endings.js";
import { type GraphOptions, graphOf } from "./graph.js";
import { exactOutlook } from "./outlook.js";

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
