import * as z from "zod";
import { CasusError, fail } from "../../core/errors.js";
import { withField } from "../../core/input/edit.js";
import { type Counts, counts, field, keyed } from "../../core/input/fields.js";
import { fold, nearest } from "../../core/input/names.js";
import { parse } from "../../core/input/parse.js";
import { keysOf } from "../../core/input/shape.js";
import { pick } from "../../core/input/tidy.js";
import { isMapping, type Mapping } from "../../core/json.js";
import { LIMITS } from "../../core/limits.js";
import { at, entry } from "../../core/lists.js";
import { type Fraction, onCommonDenominator, ZERO } from "../../core/numbers/fraction.js";
import { exact, parseWritten } from "../../core/numbers/written.js";
import type { Game } from "../../engine/load.js";
import { exactPrices } from "../prices.js";

/** A limit on spending, in whole numbers: `prices · counts ≤ most`. */
export interface Purse {
  readonly prices: readonly bigint[];
  readonly most: bigint;
}

/** A request for advice, read. `S` is its model's scenario. */
export interface Question<S> {
  readonly game: Game;
  /** In its normal form. The attacker's own units are what the advice replaces. */
  readonly scenario: S;
  readonly roster: Counts | undefined;
  readonly purses: readonly Purse[];
  /** Called for each candidate that is fought. */
  onTry(): void;
}

const amount = field(
  (value) => {
    const read = parseWritten(value);
    if (!read || read.n < 0n || read.n > BigInt(LIMITS.resourceAmount) * read.d) {
      fail("invalid_value", [], "must be an amount from 0 to 10^15, or amounts by resource");
    }
    return read;
  },
  () => ({ type: "number" }),
);

export function readQuestion<S>(
  game: Game,
  request: Readonly<Mapping>,
  mostUnits: number,
  onTry: () => void,
): Question<S> {
  const { rules, book } = game;
  const written = { roster: pick(request, "roster"), budget: pick(request, "budget") };
  const { roster, budget } = parse(
    z.object({
      roster: counts(rules.unit_order, `unit in ${rules.name}`, mostUnits).optional(),
      budget: (isMapping(written.budget) ? keyed(rules.resources, amount) : amount).optional(),
    }),
    written,
  );
  const fields = Object.fromEntries(
    Object.entries(request).filter(([key]) => !["roster", "budget"].includes(fold(key))),
  );
  for (const key of Object.keys(fields)) {
    const suggestion = nearest(key, ["roster", "budget", ...keysOf(book.scenarioSchema())]);
    if (suggestion === "roster" || suggestion === "budget")
      throw new CasusError("unknown_key", "unknown key", { keys: [key], suggestion });
  }
  const attacker = pick(fields, "attacker") ?? {};
  const own = isMapping(attacker) ? (pick(attacker, "units") ?? pick(attacker, "assignments")) : attacker;
  const armed = own ? fields : withField(fields, ["attacker", "units"], {});
  const scenario = parse(book.scenarioSchema(), armed) as S & { attacker?: { units?: Counts } };
  const brought = own ? scenario.attacker?.units : undefined;
  if (roster && own) fail("invalid_value", ["roster"], "stands in for the attacker's units; give one or the other");
  if (Object.keys(roster ?? brought ?? { any: 1 }).length === 0) {
    fail("no_combat", roster ? ["roster"] : ["attacker", "units"], "the roster is empty, so there is nothing to bring");
  }
  return { game, onTry, scenario, roster: roster ?? brought, purses: budget ? pursesOf(game, budget) : [] };
}

type Budget = Fraction | Record<string, Fraction | undefined>;

/** A budget by resource has none of a resource that it leaves out. */
function pursesOf({ rules }: Game, budget: Budget): Purse[] {
  if (isTotal(budget)) return [purseOf(exactPrices(rules), budget)];
  return rules.resources.map((resource) => {
    const prices = rules.unit_order.map((unit) => exact(entry(rules.units, unit).cost[resource] ?? 0));
    return purseOf(prices, budget[resource] ?? ZERO);
  });
}

const isTotal = (budget: Budget): budget is Fraction => typeof budget.n === "bigint";

function purseOf(prices: readonly Fraction[], most: Fraction): Purse {
  const { numerators, denominator } = onCommonDenominator(prices);
  return { prices: numerators, most: (most.n * denominator) / most.d };
}

export function isAffordable(purses: readonly Purse[], army: readonly number[]): boolean {
  return purses.every(
    ({ prices, most }) => army.reduce((spent, count, i) => spent + BigInt(count) * at(prices, i), 0n) <= most,
  );
}

/** The most of each unit that the roster and the budget allow, taken alone. */
export function mostOfEach({ game, roster, purses }: Question<unknown>, mostUnits: number): number[] {
  return game.rules.unit_order.map((unit, i) => {
    const affordable = purses.map(({ prices, most }) => (prices[i] ? Number(most / at(prices, i)) : mostUnits));
    return Math.min(roster ? (roster[unit] ?? 0) : mostUnits, ...affordable);
  });
}
