// The full study of a ruleset, as tasks that any thread can do in any order.
import { fail } from "../../core/errors.js";
import { figure, series } from "../../core/report/figures.js";
import type { Game } from "../../engine/load.js";
import { type Arena, arenasOf, PANEL_SIZE } from "./arena.js";
import { auditCliffs } from "./audit/cliff.js";
import { auditDecoys } from "./audit/decoy.js";
import { auditReinforcements } from "./audit/more-is-worse.js";
import { auditTokens } from "./audit/token.js";
import { auditWaves } from "./audit/waves.js";
import { armyEquilibrium, formationEquilibrium } from "./equilibrium.js";
import { type Cell, contestsOf, favoured, lossCurveOf, matchupsOf, rowOf } from "./matchups.js";
import type { BalanceReport, Part } from "./report.js";

/** What a task gives is plain JSON, so that it can cross between threads. */
export type Done = Part & { row?: Cell[] };

export interface Study {
  readonly arenas: readonly Arena[];
  readonly tasks: readonly (() => Done)[];
  /** Takes each task's result, in the tasks' order. */
  assemble(results: readonly Done[]): BalanceReport;
}

const AUDITS = [auditTokens, auditDecoys, auditWaves, auditReinforcements, auditCliffs];

export function planStudy(game: Game, budget?: number): Study {
  const arenas = arenasOf(game, budget);
  for (const { units, cost, mostUnits } of arenas) {
    const cheap = units.find((unit) => cost.budget / cost.priceOf(unit) >= mostUnits + 1);
    if (cheap)
      fail(
        "limit_exceeded",
        ["budget"],
        `buys more than the limit of ${figure(mostUnits)} ${cheap}, so armies would not be equal`,
      );
  }
  const contests = arenas.flatMap(contestsOf);
  const tasks = [
    ...arenas.flatMap((arena) => AUDITS.map((audit) => (): Done => ({ findings: audit(arena) }))),
    ...arenas.map((arena) => (): Done => ({ ...armyEquilibrium(arena), loss_curves: [lossCurveOf(arena)] })),
    ...contests.flatMap((contest) => contest.names.map((name) => (): Done => ({ row: rowOf(contest, name) }))),
  ];

  function assemble(results: readonly Done[]): BalanceReport {
    const rows = results.flatMap(({ row }) => (row ? [row] : []));
    const tables = contests.map((contest): Part => {
      const matchups = matchupsOf(contest, rows.splice(0, contest.names.length));
      const equilibria = contest.subject === "formations" ? [formationEquilibrium(matchups)] : [];
      return { matchups: [matchups], equilibria, findings: favoured(contest, matchups) };
    });
    return reportOf(game, [{ notes: notesOn(game, arenas) }, ...results, ...tables]);
  }

  return { arenas, tasks, assemble };
}

function notesOn({ rules }: Game, arenas: readonly Arena[]): string[] {
  const absent = rules.unit_order.filter((unit) => !arenas.some(({ units }) => units.includes(unit)));
  const budgets = arenas.map(({ cost, place }) => `${figure(cost.budget)}${place ? ` (${place})` : ""}`);
  return [
    `Each army has a budget of ${series(budgets)}. A unit's price is the sum of its costs, or 1 where no unit has any.`,
    ...(rules.model === "dice"
      ? ["Only the combat counts: not capacity, movement, upgrades or the number of pieces."]
      : []),
    ...(absent.length > 0 ? [`Left out, for having no cost or no part in a combat: ${series(absent)}.`] : []),
    ...(arenas.some(({ units, panel }) => panel.length < units.length)
      ? [`The audit and mixed armies use ${PANEL_SIZE} units, spread evenly from the cheapest to the dearest.`]
      : []),
  ];
}

export function reportOf({ rules: { model, name, hash } }: Game, parts: readonly Part[]): BalanceReport {
  const { sweep, impact, intentions }: Part = Object.assign({}, ...parts);
  return {
    format: 1,
    model,
    rules: { name, hash },
    findings: parts.flatMap((part) => part.findings ?? []),
    notes: parts.flatMap((part) => part.notes ?? []),
    matchups: parts.flatMap((part) => part.matchups ?? []),
    equilibria: parts.flatMap((part) => part.equilibria ?? []),
    loss_curves: parts.flatMap((part) => part.loss_curves ?? []),
    ...(sweep && { sweep }),
    ...(impact && { impact }),
    ...(intentions && { intentions }),
  };
}
