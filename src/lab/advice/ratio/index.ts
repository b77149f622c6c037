import { at, sum } from "../../../core/lists.js";
import { onCommonDenominator } from "../../../core/numbers/fraction.js";
import { amounts, figure } from "../../../core/report/figures.js";
import { prepare } from "../../../engine/battles.js";
import { setUp } from "../../../models/ratio/battle.js";
import { countsOf } from "../../../models/ratio/force.js";
import { MOST_UNITS } from "../../../models/ratio/ruleset.js";
import { tablesOf } from "../../../models/ratio/tables.js";
import type { RatioRules, RatioScenario } from "../../../models/ratio/types.js";
import { armyNamed, exactPrices, pricesOf, worthOf } from "../../prices.js";
import { standalone } from "../../scenario.js";
import type { Counsel, Recommendation } from "../advice.js";
import { isAffordable, mostOfEach, type Question } from "../request.js";
import { ANY_LOSSES, lossConditions } from "./bounds.js";
import { formsOf } from "./forms.js";
import { type Effort, type Found, type Problem, search } from "./search.js";

/** Each goal may look at this many boxes of five types, which takes a few seconds; fewer of more types. */
const MOST_BOXES = 150_000;

export function adviseRatio(question: Question<RatioScenario>): Counsel {
  const ground = groundOf(question);
  const effort = (): Effort => ({ boxesLeft: (5 * MOST_BOXES) / Math.max(5, ground.problem.prices.length) });
  const plain = plainArmies(ground.problem);
  const cheapest = search(
    ground.problem,
    effort(),
    leastBy(plain, (army) => worthOf(ground.problem.prices, army)),
  );
  if (!cheapest.army) {
    const limits = [question.roster && "roster", question.purses.length > 0 && "budget"].filter(Boolean).join(" and ");
    const within = limits ? `within this ${limits}` : "within the limit on units";
    const message = cheapest.isComplete
      ? `No army ${within} can win.`
      : `No winning army was found ${within}, though one may exist.`;
    return { can_win: false, message, recommendations: [] };
  }
  const safest = leastLosses(ground, leastBy([cheapest.army, ...plain], ground.lossesOf) ?? cheapest.army, effort());
  return {
    can_win: true,
    message: "",
    recommendations: [
      recommend(question, ground, "cheapest", cheapest),
      recommend(question, ground, "least_losses", safest),
    ],
  };
}

/** Winning armies of one type, from about the smallest up: where the searches start, and the least that they give. */
function plainArmies({ most, accepts }: Problem): number[][] {
  return most.flatMap((limit, type) => {
    const armies: number[][] = [];
    for (let count = 1; count < 1.2 * limit; count = Math.ceil(1.2 * count)) {
      const army = most.map((_, i) => (i === type ? Math.min(count, limit) : 0));
      if (accepts(army)) armies.push(army);
    }
    return armies;
  });
}

function leastBy<T>(items: readonly T[], measure: (item: T) => number): T | undefined {
  const sizes = items.map(measure);
  return items[sizes.indexOf(sizes.reduce((a, b) => Math.min(a, b), Number.POSITIVE_INFINITY))];
}

type Ground = ReturnType<typeof groundOf>;

function groundOf(question: Question<RatioScenario>) {
  const rules = question.game.rules as RatioRules;
  const scenario = { ...question.scenario, attacker: { ...question.scenario.attacker, units: {} } };
  const battle = setUp(tablesOf(rules), scenario);
  const prepared = prepare({ ...scenario, rules });
  const allies = countsOf(battle.forces.attacker, rules.unit_order);
  const forms = formsOf(battle);
  const problem: Problem = {
    forms,
    conditions: [ANY_LOSSES],
    prices: onCommonDenominator(exactPrices(rules)).numerators.map(Number),
    most: mostOfEach(question, MOST_UNITS).map((most, i) => Math.min(most, MOST_UNITS - at(allies, i))),
    budgets: question.purses.map(({ prices, most }) => ({
      form: { fixed: 0, each: prices.map(Number) },
      most: Number(most),
    })),
    accepts(army) {
      question.onTry();
      return (
        sum(army) + forms.headcount.fixed > 0 &&
        prepared.peek(army).result === "victory" &&
        isAffordable(question.purses, army)
      );
    },
  };
  const defenders = sum(countsOf(battle.forces.defender, rules.unit_order));
  const lossesOf = (army: readonly number[]) => sum(prepared.peek(army).attacker_losses);
  const losingAtMost = (mostLost: number): Problem => ({
    ...problem,
    accepts: (army) => problem.accepts(army) && lossesOf(army) <= mostLost,
    conditions: lossConditions(battle, forms, defenders, mostLost),
  });
  return { rules, problem, lossesOf, losingAtMost };
}

/** Halves the range of losses until it closes, and then finds the cheapest army that loses so few. */
function leastLosses({ lossesOf, losingAtMost }: Ground, start: readonly number[], effort: Effort): Found {
  let best = start;
  let isComplete = true;
  for (let tooFew = -1; lossesOf(best) - tooFew > 1; ) {
    const middle = Math.floor((lossesOf(best) + tooFew) / 2);
    // One hard step must not use up what the easy ones after it need.
    const share = { boxesLeft: effort.boxesLeft / 3 };
    const found = search(losingAtMost(middle), share, undefined, true);
    effort.boxesLeft = (2 * effort.boxesLeft) / 3 + share.boxesLeft;
    if (found.army) best = found.army;
    else [tooFew, isComplete] = [middle, found.isComplete];
  }
  const cheapest = search(losingAtMost(lossesOf(best)), effort, best);
  return { army: cheapest.army, isComplete: isComplete && cheapest.isComplete };
}

function recommend(
  question: Question<RatioScenario>,
  ground: Ground,
  goal: "cheapest" | "least_losses",
  found: Found,
): Recommendation {
  const { game, scenario } = question;
  const army = found.army ?? [];
  const units = armyNamed(ground.rules.unit_order, army);
  const cost = worthOf(pricesOf(ground.rules), army);
  const losses = ground.lossesOf(army);
  return {
    goal,
    // Past 2^53, two prices that differ may look alike.
    proven: found.isComplete && worthOf(ground.problem.prices, army) <= Number.MAX_SAFE_INTEGER,
    message: `Bring ${amounts(units, "nothing of your own")}. That costs ${figure(cost)}, wins, and loses ${figure(losses)}.`,
    units,
    cost,
    victory: 1,
    losses,
    scenario: standalone(game, { ...scenario, attacker: { ...scenario.attacker, units } }),
  };
}
