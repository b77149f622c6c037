import { fail } from "../../core/errors.js";
import type { Counts } from "../../core/input/fields.js";
import { at, entry, sum } from "../../core/lists.js";
import { amounts, figure, percent } from "../../core/report/figures.js";
import { countsInOrder } from "../../core/scenario.js";
import { odds } from "../../engine/battles.js";
import type { DiceOdds, DiceRules, DiceScenario } from "../../models/dice/public.js";
import type { DiceSide } from "../../models/dice/scenario.js";
import { MOST_UNITS } from "../../models/dice/stats.js";
import { armyNamed, pricesOf, worthOf } from "../prices.js";
import { standalone } from "../scenario.js";
import type { Counsel, Goal, Recommendation } from "./advice.js";
import { armiesWithin } from "./armies.js";
import { attempt } from "./attempt.js";
import { optimise, type Score, type Space } from "./optimise.js";
import { mostOfEach, type Question } from "./request.js";

/** How many candidates are scored. Odds with effects or retreats take far longer than plain ones. */
const EFFORT = { plain: 6000, effects: 400, sampled: 24 };
const RETREAT_ROUNDS = [1, 2, 3, 4, 5, 6];

interface Table {
  readonly question: Question<DiceScenario>;
  readonly rules: DiceRules;
  readonly prices: readonly number[];
  oddsOf(attacker: DiceSide): DiceOdds;
  /** The cost that is destroyed less the cost that is lost, on average. */
  exchange(chances: DiceOdds): number;
}

export function adviseDice(question: Question<DiceScenario>): Counsel {
  const { scenario, roster, purses } = question;
  const rules = question.game.rules as DiceRules;
  if (scenario.players) fail("unsupported", ["players"], "advice takes an attacker and a defender");
  if (!roster && purses.length === 0)
    fail("missing_field", ["budget"], "is required, or a roster to choose tactics for");
  const prices = pricesOf(rules);
  const worth = (units: Counts) => worthOf(prices, countsInOrder(rules.unit_order, units));
  const table: Table = {
    question,
    rules,
    prices,
    oddsOf: (attacker) => odds({ ...scenario, rules, attacker }),
    exchange: ({ attacker, defender }) => worth(defender.expected_losses) - worth(attacker.expected_losses),
  };

  const { retreat: _retreat, ...given } = scenario.attacker ?? {};
  const bought = purses.length > 0 ? bestFleet(table, given) : undefined;
  const units = purses.length > 0 ? bought?.units : roster;
  if (!units) return { can_win: false, message: "This budget buys no fleet that can fight.", recommendations: [] };
  const recommendations = [...(bought ? [bought] : []), ...tactics(table, { ...given, units })];
  const canWin = recommendations.some(({ victory }) => victory > 0);
  return { can_win: canWin, message: canWin ? "" : "This fleet has no chance of winning.", recommendations };
}

/** The best of a space of attackers. Sampled odds prove nothing. */
function choose<T>(
  table: Table,
  goal: Goal,
  space: Omit<Space<T>, "score">,
  sideOf: (candidate: T) => DiceSide | undefined,
  rate: (chances: DiceOdds, candidate: T) => Score,
) {
  let isExact = true;
  const score = (candidate: T) => {
    const side = sideOf(candidate);
    const chances = side && attempt(() => table.oddsOf(side));
    isExact &&= chances?.method !== "sampled";
    return chances && rate(chances, candidate);
  };
  const samples = [...space.starts()].flatMap((candidate) => sideOf(candidate) ?? []);
  const best = optimise({ ...space, score }, effortFor(table, samples.at(-1)));
  const attacker = best && sideOf(best.candidate);
  return attacker && recommend(table, goal, attacker, best.proven && isExact);
}

function effortFor({ question, oddsOf }: Table, attacker: DiceSide | undefined): number {
  if (attacker && attempt(() => oddsOf(attacker))?.method === "sampled") return EFFORT.sampled;
  const { place, defender } = question.scenario;
  const isPlain = [attacker, defender].every((side) => !side?.effects?.length && !side?.faction && !side?.retreat);
  return isPlain && place !== "system" ? EFFORT.plain : EFFORT.effects;
}

function bestFleet(table: Table, side: DiceSide): Recommendation | undefined {
  const { question, rules, prices } = table;
  const { place = "space", check_capacity } = question.scenario;
  const stats = rules.unit_order.map((unit) => statsOf(rules, side, unit));
  const most = mostOfEach(question, MOST_UNITS).map((count, i) => {
    const { kind, bombardment, pieces = count } = at(stats, i);
    const helps = kind === "ship" ? place !== "ground" || bombardment : kind === "ground_force" && place !== "space";
    return helps && prices[i] ? Math.min(count, pieces) : 0;
  });
  const spareCapacity = (army: readonly number[]) =>
    sum(stats.map(({ capacity = 0, carried, move }, i) => at(army, i) * (capacity - (carried && !move ? 1 : 0))));
  const mustCarry = place !== "ground" && check_capacity !== false;
  const sideOf = (army: readonly number[]) =>
    mustCarry && spareCapacity(army) < 0 ? undefined : { ...side, units: armyNamed(rules.unit_order, army) };

  const armies = armiesWithin(most, question.purses);
  const flyable = function* (all: Iterable<readonly number[]>) {
    for (const army of all) if (sum(army) > 0 && sideOf(army)) yield army;
  };
  const uncarried = armiesWithin(
    most.map((count, i) => (at(stats, i).carried ? 0 : count)),
    question.purses,
  );
  const space = {
    all: () => flyable(armies.all()),
    starts: () => flyable([...uncarried.starts(), ...armies.starts()]),
    neighbours: armies.neighbours,
  };
  return choose(table, "best_fleet", space, sideOf, ({ victory }, army) => [victory, -worthOf(prices, army)]);
}

function statsOf(rules: DiceRules, { faction, upgrades }: DiceSide, name: string) {
  const unit = entry(rules.units, name);
  const own = faction === undefined ? undefined : entry(rules.factions, faction);
  return { ...unit, ...own?.units[name], ...(upgrades?.includes(name) && { ...unit.upgrade, ...own?.upgrades[name] }) };
}

function tactics(table: Table, side: DiceSide): Recommendation[] {
  const { rules, question } = table;
  const { place = "space" } = question.scenario;
  // This is also where a fault in the request itself surfaces.
  table.oddsOf(side);
  const kinds = { space: ["ship"], ground: ["ground_force"], system: ["ship", "ground_force"] }[place];
  const present = rules.unit_order.filter(
    (unit) => side.units?.[unit] && kinds.includes(entry(rules.units, unit).kind),
  );
  const orders = { all: () => permutations(present), starts: () => [present], neighbours: reorderings };
  const ordered = choose(
    table,
    "best_loss_order",
    orders,
    (order) => ({ ...side, loss_order: [...order] }),
    (chances) => [chances.victory, table.exchange(chances)],
  );
  if (!ordered || place === "ground") return ordered ? [ordered] : [];

  const { attacker } = ordered.scenario as DiceScenario;
  const rounds = [undefined, ...RETREAT_ROUNDS].map((round) => ({ round }));
  const sideOf = ({ round }: { round: number | undefined }) => ({ ...attacker, retreat: round && { round } });
  const space = { all: () => rounds, starts: () => rounds.slice(0, 1), neighbours: () => rounds };
  const retreating = choose(table, "best_retreat", space, sideOf, (chances) => [
    table.exchange(chances),
    chances.victory,
  ]);
  return retreating ? [ordered, retreating] : [ordered];
}

function* permutations(items: readonly string[]): Generator<string[]> {
  if (items.length === 0) yield [];
  for (const [i, first] of items.entries())
    for (const rest of permutations(items.toSpliced(i, 1))) yield [first, ...rest];
}

function* reorderings(items: readonly string[]): Generator<string[]> {
  for (const [from, item] of items.entries())
    for (const to of items.keys()) yield items.toSpliced(from, 1).toSpliced(to, 0, item);
}

function recommend(table: Table, goal: Goal, attacker: DiceSide, proven: boolean): Recommendation {
  const { question, rules, prices } = table;
  const { units = {}, loss_order = [], retreat } = attacker;
  const chances = table.oddsOf(attacker);
  const cost = worthOf(prices, countsInOrder(rules.unit_order, units));
  const round = typeof retreat === "object" ? retreat.round : retreat;
  const plan =
    goal === "best_fleet"
      ? `Bring ${amounts(units)}, which costs ${figure(cost)}.`
      : goal === "best_loss_order"
        ? `Lose units in this order: ${loss_order.join(", ")}.`
        : round
          ? `Announce a retreat in round ${round}, if the combat lasts.`
          : "Never retreat.";
  const exchange = table.exchange(chances);
  const outcome = `It wins ${percent(chances.victory, 1)} of the time, and on average ${exchange < 0 ? "loses" : "destroys"} ${figure(Math.abs(exchange))} more in cost than it ${exchange < 0 ? "destroys" : "loses"}.`;
  return {
    goal,
    proven,
    message: `${plan} ${outcome}`,
    units,
    cost,
    victory: chances.victory,
    losses: sum(Object.values(chances.attacker.expected_losses)),
    scenario: standalone(question.game, { ...question.scenario, attacker }),
  };
}
