import { fail } from "../../../core/errors.js";
import { amounts, figure } from "../../../core/report/figures.js";
import type { DiceScenario } from "../../../models/dice/public.js";
import type { DiceSide } from "../../../models/dice/scenario.js";
import type { Counsel, Recommendation } from "../advice.js";
import type { Question } from "../request.js";
import { bestFleet } from "./fleet.js";
import { casualtiesAmong, choose, effortFor, permutations, recommend, type Table, tableOf } from "./table.js";

const RETREAT_ROUNDS = [1, 2, 3, 4, 5, 6];

export function adviseDice(question: Question<DiceScenario>): Counsel {
  const { scenario, roster, purses } = question;
  if (scenario.players) fail("unsupported", ["players"], "advice takes an attacker and a defender");
  if (!roster && purses.length === 0)
    fail("missing_field", ["budget"], "is required, or a roster to choose tactics for");
  const table = tableOf(question);
  const { retreat: _retreat, loss_order: _order, ...given } = scenario.attacker ?? {};
  const bought = purses.length > 0 ? bestFleet(table, given) : undefined;
  const side = purses.length > 0 ? bought?.side : { ...given, units: roster };
  if (!side || casualtiesAmong(table, side.units).length === 0) {
    const message =
      purses.length > 0
        ? "This budget buys no fleet that can fight."
        : `Nothing on this roster fights there (${table.place}).`;
    return { can_win: false, message, recommendations: [] };
  }

  const { units = {} } = side;
  const plan = `Bring ${amounts(units)}, which costs ${figure(table.worth(units))}.`;
  const recommendations = [...(bought ? [recommend(table, "best_fleet", plan, bought)] : []), ...tactics(table, side)];
  const canWin = recommendations.some(({ victory }) => victory > 0);
  return { can_win: canWin, message: canWin ? "" : "This fleet has no chance of winning.", recommendations };
}

function tactics(table: Table, side: DiceSide): Recommendation[] {
  // This is where a fault in the request itself surfaces, rather than passing for a refused candidate.
  table.oddsOf(side);
  const present = casualtiesAmong(table, side.units);
  const orders = {
    all: () => permutations(present),
    starts: () => [side.loss_order ?? present, present],
    neighbours: reorderings,
  };
  const ordered = choose(
    table,
    orders,
    effortFor(table, side, true),
    (loss_order) => ({ ...side, loss_order }),
    (chances) => [chances.victory, table.exchange(chances)],
  );
  if (!ordered) return [];
  const order = recommend(
    table,
    "best_loss_order",
    `Lose units in this order: ${ordered.side.loss_order?.join(", ")}.`,
    ordered,
  );
  if (table.place === "ground") return [order];

  const plans: DiceSide[] = [ordered.side, ...RETREAT_ROUNDS.map((retreat) => ({ ...ordered.side, retreat }))];
  const space = { all: () => plans, starts: () => [], neighbours: () => [] };
  const best = choose(
    table,
    space,
    plans.length,
    (plan) => plan,
    (chances) => [table.exchange(chances), chances.victory],
  );
  const plan = best?.side.retreat
    ? `Announce a retreat in round ${best.side.retreat}, if the combat lasts.`
    : "Never retreat.";
  return best ? [order, recommend(table, "best_retreat", plan, best)] : [order];
}

/** One type moved, to its neighbours' places first. */
function* reorderings(items: string[]): Generator<string[]> {
  for (let distance = 1; distance < items.length; distance++) {
    for (const [from, item] of items.entries()) {
      for (const to of [from + distance, from - distance])
        if (to in items) yield items.toSpliced(from, 1).toSpliced(to, 0, item);
    }
  }
}
