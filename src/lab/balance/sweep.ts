// One number of a ruleset, moved through a range: which battles change hands, and where?
import * as z from "zod";
import { under } from "../../core/errors.js";
import { pathKeys } from "../../core/input/edit.js";
import { number, text, wholeNumber } from "../../core/input/fields.js";
import { fold } from "../../core/input/names.js";
import { parse } from "../../core/input/parse.js";
import { isMapping, type Mapping } from "../../core/json.js";
import { at, sum } from "../../core/lists.js";
import type { Written } from "../../core/numbers/written.js";
import type { Result } from "../../core/report/envelope.js";
import { figure } from "../../core/report/figures.js";
import type { Role } from "../../core/roles.js";
import type { Game } from "../../engine/load.js";
import { standalone } from "../scenario.js";
import { type Dial, dialOf } from "./dial.js";
import { headcount, type Outcome, outcomeOf } from "./outcome.js";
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

interface Flip {
  readonly probe: Probe;
  /** The first notch with the new result. */
  readonly notch: number;
  readonly before: Result;
  readonly after: Result;
}

const requestSchema = () =>
  z.strictObject({
    path: text(),
    from: number().optional(),
    to: number().optional(),
    steps: wholeNumber(2, 200).default(11),
    scenarios: z.array(z.custom<Mapping>(isMapping, "must be a scenario")).min(1).max(MOST_SCENARIOS).optional(),
  });

export function sweepOf(
  game: Game,
  request: SweepRequest,
  budget?: number,
  onProgress?: (done: number, all: number) => void,
): Part {
  const { path, from, to, steps, scenarios } = under(["sweep"], () => parse(requestSchema(), request));
  const keys = pathKeys(path).map(fold);
  const dial = dialOf(game, keys, from, to);
  const marks = [...new Set(Array.from({ length: steps }, (_, step) => Math.round((step * dial.last) / (steps - 1))))];
  const probes = probesFor(game, keys, scenarios, budget);
  const watched = probes.map((probe, done) => {
    onProgress?.(done, probes.length);
    return under(scenarios ? ["scenarios", done] : [], () => watch(dial, marks, probe));
  });

  const flips = watched.flatMap((battle) => battle.flips).sort((a, b) => a.notch - b.notch);
  const distance = ({ notch }: Flip) => Math.abs(dial.valueAt(notch) - (dial.current ?? 0));
  const nearest = flips.toSorted((a, b) => distance(a) - distance(b)).slice(0, MOST_FINDINGS);
  const hint = scenarios
    ? ""
    : " If the number bears on other battles than these matchups, give the sweep those scenarios.";
  return {
    sweep: {
      path,
      current: dial.current ?? null,
      values: marks.map(dial.valueAt),
      series: seriesOf(watched),
      flips: flips.map(({ probe, notch, before, after }) => ({
        battle: probe.label,
        below: dial.valueAt(notch - 1),
        at: dial.valueAt(notch),
        before,
        after,
      })),
    },
    findings: nearest.map((flip) => findingOf(path, dial, flip)),
    notes: flips.length > 0 ? [] : [`No outcome flips in this range.${hint}`],
  };
}

/** Fights a battle at each mark, and halves each stretch whose ends differ, down to one notch. */
function watch({ gameAt }: Dial, marks: readonly number[], probe: Probe) {
  const outcomeAt = (notch: number) => outcomeOf(gameAt(notch), probe.scenario(gameAt(notch)));
  const outcomes = marks.map(outcomeAt);
  const flips = marks.slice(1).flatMap((mark, step): Flip[] => {
    const before = at(outcomes, step).result;
    if (before === at(outcomes, step + 1).result) return [];
    let [low, notch] = [at(marks, step), mark];
    while (notch - low > 1) {
      const middle = Math.floor((low + notch) / 2);
      if (outcomeAt(middle).result === before) low = middle;
      else notch = middle;
    }
    return [{ probe, notch, before, after: outcomeAt(notch).result }];
  });
  return { probe, outcomes, flips };
}

function seriesOf(watched: readonly ReturnType<typeof watch>[]): Sweep["series"] {
  const sides = watched.flatMap(({ probe, outcomes }) => probe.sides.map((side) => ({ ...side, outcomes })));
  return [...new Set(sides.map(({ name }) => name))].map((name) => {
    const own = sides.filter((side) => side.name === name);
    const means = (of: (outcome: Outcome, role: Role) => number) =>
      at(own, 0).outcomes.map(
        (_, step) => sum(own.map(({ outcomes, role }) => of(at(outcomes, step), role))) / own.length,
      );
    return {
      name,
      wins: means(({ chances }, role) => chances[role === "attacker" ? "victory" : "defeat"] + chances.draw / 2),
      losses: means(({ losses }, role) => headcount(losses[role])),
    };
  });
}

function findingOf(path: string, { valueAt, gameAt }: Dial, { probe, notch, before, after }: Flip): Finding {
  const scenarioAt = (place: number) => standalone(gameAt(place), probe.scenario(gameAt(place)));
  const figures = { below: valueAt(notch - 1), at: valueAt(notch) };
  return {
    kind: "flip",
    message: `As ${path} goes from ${figure(figures.below, 6)} to ${figure(figures.at, 6)}, ${probe.label} turns from ${before} to ${after}.`,
    scenario: scenarioAt(notch),
    baseline: scenarioAt(notch - 1),
    names: [...new Set(probe.sides.map(({ name }) => name))],
    figures,
  };
}
