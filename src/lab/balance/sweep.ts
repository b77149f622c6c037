// One number of a ruleset, moved through a range: which battles change hands, and where?
import * as z from "zod";
import { fail, under } from "../../core/errors.js";
import { withField } from "../../core/input/edit.js";
import { number, text, wholeNumber } from "../../core/input/fields.js";
import { itemsOf, propertiesOf, toJsonSchema } from "../../core/input/json-schema.js";
import { fold, notAmong } from "../../core/input/names.js";
import { parse } from "../../core/input/parse.js";
import { childOf, keysOf } from "../../core/input/shape.js";
import { isMapping, type Mapping } from "../../core/json.js";
import { at, sum } from "../../core/lists.js";
import { toFloat } from "../../core/numbers/fraction.js";
import { approximate, parseWritten, type Written } from "../../core/numbers/written.js";
import { figure } from "../../core/report/figures.js";
import { type Game, gameOf } from "../../engine/load.js";
import { standalone } from "../scenario.js";
import { outcomeOf } from "./outcome.js";
import { type Probe, probesFor } from "./probes.js";
import type { Finding, Part, Sweep } from "./report.js";

export interface SweepRequest {
  /** Such as `units.infantry.atk`, or `factions.orcs.modifiers[0].magnitude`. */
  path: string;
  /** Absent: half of the present value, and twice it. */
  from?: Written | undefined;
  to?: Written | undefined;
  /** How many values are plotted. Flips are then narrowed down between them. */
  steps?: number | undefined;
  /** The battles to watch. Absent: every matchup of units at equal cost. */
  scenarios?: readonly Mapping[] | undefined;
}

export const MOST_SCENARIOS = 1000;
const MOST_FINDINGS = 12;

export function sweepOf(
  game: Game,
  request: SweepRequest,
  budget?: number,
  onProgress?: (done: number, all: number) => void,
): Part {
  const schema = z.strictObject({
    path: text(),
    from: number().optional(),
    to: number().optional(),
    steps: wholeNumber(2, 200).default(11),
    scenarios: z.array(z.custom<Mapping>(isMapping, "must be a scenario")).min(1).max(MOST_SCENARIOS).optional(),
  });
  const { path, from, to, steps, scenarios } = under(["sweep"], () => parse(schema, request));
  const keys = path
    .replace(/\[(\d+)]/g, ".$1")
    .split(".")
    .map(fold);
  const current = currentValue(game, keys);
  if (!current && (from === undefined || to === undefined))
    fail("missing_field", keys, "is 0 or not set, so a sweep needs a range");
  const ends = [approximate(from ?? (current ?? 0) / 2), approximate(to ?? 2 * (current ?? 0))].sort((a, b) => a - b);
  const { valueAt, last } = gridOf(at(ends, 0), at(ends, 1), isWhole(game, keys));
  const probes = probesFor(game, keys, scenarios, budget);

  const games = new Map<number, Game>();
  const gameAt = (i: number) => {
    const patched = games.get(i) ?? gameOf(withField(game.rules, keys, valueAt(i)));
    games.set(i, patched);
    return patched;
  };
  const outcomeAt = (i: number, probe: Probe) => outcomeOf(gameAt(i), probe.scenario(gameAt(i)));
  const marks = [...new Set(Array.from({ length: steps }, (_, step) => Math.round((step * last) / (steps - 1))))];
  // A range that the ruleset refuses is an error before any work is done.
  for (const end of [0, last]) gameAt(end);

  const flips: (Sweep["flips"][number] & { probe: Probe; index: number })[] = [];
  const outcomes = probes.map((probe, done) => {
    onProgress?.(done, probes.length);
    const row = marks.map((mark) => outcomeAt(mark, probe));
    for (let step = 1; step < marks.length; step++) {
      const before = at(row, step - 1).result;
      if (before === at(row, step).result) continue;
      const index = firstChange(at(marks, step - 1), at(marks, step), (i) => outcomeAt(i, probe).result !== before);
      flips.push({
        battle: probe.label,
        below: valueAt(index - 1),
        at: valueAt(index),
        before,
        after: outcomeAt(index, probe).result,
        probe,
        index,
      });
    }
    return row;
  });
  flips.sort((a, b) => a.at - b.at);

  const series = [...new Set(probes.flatMap(({ sides }) => sides.map(({ name }) => name)))].map((name) => {
    const own = probes.flatMap(({ sides }, p) =>
      sides.filter((side) => side.name === name).map(({ role }) => ({ role, row: at(outcomes, p) })),
    );
    const winAt =
      (step: number) =>
      ({ role, row }: (typeof own)[number]) => {
        const { victory, draw, defeat } = at(row, step).chances;
        return (role === "attacker" ? victory : defeat) + draw / 2;
      };
    const lostAt =
      (step: number) =>
      ({ role, row }: (typeof own)[number]) =>
        headcount(at(row, step).losses[role]);
    const meanOf = (of: typeof winAt) => marks.map((_, step) => sum(own.map(of(step))) / own.length);
    return { name, wins: meanOf(winAt), losses: meanOf(lostAt) };
  });

  const distance = (flip: { at: number }) => Math.abs(flip.at - (current ?? 0));
  const findings = flips
    .toSorted((a, b) => distance(a) - distance(b))
    .slice(0, MOST_FINDINGS)
    .map(({ probe, index, ...flip }): Finding => {
      const [scenario, baseline] = [index, index - 1].map((i) => standalone(gameAt(i), probe.scenario(gameAt(i))));
      return {
        kind: "flip",
        message: `As ${path} goes from ${figure(flip.below, 6)} to ${figure(flip.at, 6)}, ${flip.battle} turns from ${flip.before} to ${flip.after}.`,
        scenario: scenario ?? {},
        baseline,
        names: probe.sides.map(({ name }) => name),
        figures: { below: flip.below, at: flip.at },
      } as Finding;
    });
  const sweep = {
    path,
    current: current ?? null,
    values: marks.map(valueAt),
    series,
    flips: flips.map(({ probe: _p, index: _i, ...flip }) => flip),
  };
  const hint = scenarios
    ? ""
    : " If the number bears on other battles than these matchups, give the sweep those scenarios.";
  return { sweep, findings, notes: flips.length > 0 ? [] : [`No outcome flips in this range.${hint}`] };
}

export const headcount = (losses: Readonly<Record<string, number>>): number =>
  losses.total ?? sum(Object.values(losses));

function firstChange(low: number, high: number, hasChanged: (index: number) => boolean): number {
  if (high - low <= 1) return high;
  const middle = Math.floor((low + high) / 2);
  return hasChanged(middle) ? firstChange(low, middle, hasChanged) : firstChange(middle, high, hasChanged);
}

/** Undefined for a field that may be there and is not, such as a matchup left at 1. */
function currentValue({ rules, model }: Game, keys: readonly string[]): number | undefined {
  let value: unknown = rules;
  for (const [i, key] of keys.entries()) {
    const entries = new Map(Object.entries(value ?? {}));
    const allowed = keysOf(
      keys.slice(0, i).reduce<z.core.$ZodType>((outer, step) => childOf(outer, step) ?? outer, model.format.schema()),
    );
    const isNew = i === keys.length - 1 && (allowed.length === 0 || allowed.includes(key));
    if (!entries.has(key) && !isNew)
      throw notAmong("unknown_key", keys.slice(0, i + 1), "is not in the ruleset", key, [...entries.keys()]);
    value = entries.get(key);
  }
  if (value === undefined) return undefined;
  return toFloat(parseWritten(value) ?? fail("invalid_value", keys, "is not a number, so it cannot be swept"));
}

function isWhole({ model }: Game, keys: readonly string[]): boolean {
  const root = toJsonSchema(model.format.schema());
  return (
    keys.reduce<typeof root | undefined>((schema, key) => propertiesOf(schema)[key] ?? itemsOf(schema), root)?.type ===
    "integer"
  );
}

/** Round decimal values from `from` to `to`, between a hundred and a thousand of them; or the whole numbers. */
function gridOf(from: number, to: number, isWholeOnly: boolean) {
  if (from === to) fail("invalid_value", ["sweep"], "needs a range: from and to are the same");
  const exponent = Math.max(isWholeOnly ? 0 : -15, Number((to - from).toExponential().split("e")[1]) - 2);
  const unit = Number(`1e${exponent}`);
  const first = Math.ceil(from / unit - 1e-9);
  return {
    last: Math.max(0, Math.floor(to / unit + 1e-9) - first),
    valueAt: (index: number) => Number(`${first + index}e${exponent}`),
  };
}
