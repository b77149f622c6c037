// What a designer means to be true of a game, as sentences that a build can check.
import * as z from "zod";
import { fail, quote, under } from "../../core/errors.js";
import { oneOf, share, text } from "../../core/input/fields.js";
import { fold, notAmong } from "../../core/input/names.js";
import { parse } from "../../core/input/parse.js";
import { pick } from "../../core/input/tidy.js";
import { isMapping, type Mapping } from "../../core/json.js";
import { at } from "../../core/lists.js";
import { approximate } from "../../core/numbers/written.js";
import { percent } from "../../core/report/figures.js";
import type { Game } from "../../engine/load.js";
import { standalone } from "../scenario.js";
import type { Arena } from "./arena.js";
import { basisWords, type Contest, cellOf, clearestBattle, contestsOf } from "./matchups.js";
import { outcomeOf } from "./outcome.js";
import { type BalanceReport, type BasisName, EXPLOITS, type Finding, type FindingKind, type Part } from "./report.js";

/** A sentence, or a battle with the result that it should have. */
export type Intention = string | { name: string; scenario: Mapping; result: string; at_least?: number | string };

type Breach = Omit<Finding, "kind">;

export interface Check {
  readonly text: string;
  /** Whether it reads the full study, which takes seconds. */
  readonly needsStudy: boolean;
  breach(study: BalanceReport): Breach | undefined;
}

const FORMS = [
  "A beats B [when attacking | when defending] [at equal cost | at equal training time]",
  "no unit | faction | formation wins over | under 55% [at equal ...]",
  "every unit is worth building",
  "no unit dominates",
  "no exploits | token attacks | token defences | decoys | waves | cliffs",
  "more troops never do worse",
];

const FORBIDDEN: ReadonlyMap<string, readonly FindingKind[]> = new Map<string, readonly FindingKind[]>([
  ["every unit is worth building", ["never_worth_building"]],
  ["no unit dominates", ["dominant"]],
  ["no exploits", EXPLOITS],
  ["no token attacks", ["token_attack"]],
  ["no token defences", ["token_defence"]],
  ["no decoys", ["decoy"]],
  ["no waves", ["waves"]],
  ["no cliffs", ["cliff"]],
  ["more troops never do worse", ["more_is_worse"]],
]);

/** Reads a list of intentions, or a mapping that has one under `intentions`. */
export function readIntentions(game: Game, arenas: readonly Arena[], written: unknown): Check[] {
  const list = isMapping(written) ? pick(written, "intentions") : written;
  const keys = isMapping(written) ? ["intentions"] : [];
  if (!Array.isArray(list) || list.length === 0)
    fail("invalid_value", keys, "must be a list of at least one intention");
  const contests = arenas.flatMap(contestsOf);
  return list.map((item, i) =>
    under([...keys, i], () => (typeof item === "string" ? sentence(contests, item) : battle(game, item))),
  );
}

export function checkIntentions(checks: readonly Check[], study: BalanceReport): Part {
  const judged = checks.map(({ text, breach }) => ({ text, breach: breach(study) }));
  return {
    intentions: judged.map(({ text, breach }) => ({ intention: text, holds: !breach, message: breach?.message ?? "" })),
    findings: judged.flatMap(({ text, breach }): Finding[] =>
      breach ? [{ ...breach, kind: "broken_intention", message: `"${text}" is broken. ${breach.message}` }] : [],
    ),
  };
}

function sentence(contests: readonly Contest[], text: string): Check {
  const whole = text.trim().toLowerCase().replace(/\s+/g, " ").replace(/\.$/, "").replace("defense", "defence");
  const kinds = FORBIDDEN.get(whole) ?? FORBIDDEN.get(`${whole}s`);
  if (kinds)
    return { text, needsStudy: true, breach: ({ findings }) => findings.find(({ kind }) => kinds.includes(kind)) };

  const basis: BasisName = / at equal training time/.test(whole) ? "training_time" : "cost";
  const rest = whole.replace(/ at equal (cost|training time)/, "");
  const among = contests.filter((contest) => contest.basis.name === basis);
  if (among.length === 0) fail("unsupported", [], "this ruleset gives no training time for every unit");
  const [, noun, way, limit] =
    /^no (unit|faction|formation) wins (over|more than|under|less than) (\d+(?:\.\d+)?) ?%$/.exec(rest) ?? [];
  if (noun && way)
    return bounded(
      among.filter(({ subject }) => subject === `${noun}s`),
      text,
      /over|more/.test(way) ? 1 : -1,
      Number(limit) / 100,
    );
  const [, winner, loser, role] = /^(.+?) beats? (.+?)(?: when (attacking|defending))?$/.exec(rest) ?? [];
  if (winner && loser) return beats(among, text, fold(winner), fold(loser), role);
  return fail("invalid_value", [], `cannot read ${quote(text)}; the forms are: ${FORMS.join("; ")}`);
}

/** A class stands for each of its units. */
function membersOf({ names, arena, subject }: Contest, name: string): readonly string[] {
  return names.filter(
    (member) => member === name || (subject === "units" && arena.game.rules.units[member]?.class === name),
  );
}

function beats(
  contests: readonly Contest[],
  text: string,
  winner: string,
  loser: string,
  role: string | undefined,
): Check {
  for (const name of [winner, loser]) {
    if (contests.some((contest) => membersOf(contest, name).length > 0)) continue;
    throw notAmong(
      "unknown_name",
      [],
      `no such unit, class, faction or formation as ${quote(name)}`,
      name,
      contests.flatMap(({ names }) => names),
    );
  }
  const contest = contests.find((candidate) => [winner, loser].every((name) => membersOf(candidate, name).length > 0));
  if (!contest) fail("invalid_value", [], `${winner} and ${loser} never meet in a matchup`);
  const pairs = membersOf(contest, winner).flatMap((a) => membersOf(contest, loser).map((b) => [a, b] as const));
  const roles = role ? [role] : ["attacking", "defending"];

  function breach(on: Contest): Breach | undefined {
    for (const [a, b] of pairs) {
      const rateAs = (as: string) => (as === "attacking" ? cellOf(on, a, b).win : 1 - cellOf(on, b, a).win);
      const rates = roles.map((as) => ({ as, rate: rateAs(as) }));
      // One battle a role must be won in each. Factions and formations fight many, and the roles' own edge cancels in the mean.
      const judged =
        on.subject === "units" || role ? rates : [{ as: "meeting", rate: (at(rates, 0).rate + at(rates, 1).rate) / 2 }];
      const failed = judged.find(({ rate }) => rate <= 0.5);
      if (!failed) continue;
      const { scenario, baseline } = clearestBattle(on, b, a);
      const words = `${failed.as === "defending" ? "defending against" : failed.as} ${b} ${basisWords({ basis: on.basis.name, place: on.arena.place })}`;
      const message = `${a} wins ${percent(failed.rate, 0)} of the time when ${words}.`;
      return {
        message,
        scenario: (failed.as === "attacking" && baseline) || scenario,
        names: [a, b],
        figures: { rate: failed.rate },
      };
    }
    return undefined;
  }
  return { text, needsStudy: false, breach: () => breach(contest) };
}

/** `sign` is 1 for a ceiling and -1 for a floor. */
function bounded(contests: readonly Contest[], text: string, sign: number, limit: number): Check {
  if (contests.length === 0) fail("unsupported", [], "this ruleset has fewer than two of those to compare");
  function breachIn(contest: Contest, study: BalanceReport): Breach[] {
    const { subject, basis, arena, names } = contest;
    const matchups = study.matchups.find(
      (table) => table.subject === subject && table.basis === basis.name && table.place === arena.place,
    );
    const ranked = names
      .map((name, i) => ({ name, rate: matchups?.rates[i]?.overall ?? 0.5 }))
      .sort((a, b) => sign * (b.rate - a.rate));
    const [worst, other] = [at(ranked, 0), at(ranked, ranked.length - 1)];
    if (!matchups || sign * (worst.rate - limit) <= 1e-9) return [];
    const example =
      sign > 0 ? clearestBattle(contest, worst.name, other.name) : clearestBattle(contest, other.name, worst.name);
    return [
      {
        message: `${worst.name} wins ${percent(worst.rate, 1)} ${basisWords(matchups)}.`,
        ...example,
        names: [worst.name],
        figures: { rate: worst.rate },
      },
    ];
  }
  return { text, needsStudy: true, breach: (study) => contests.flatMap((contest) => breachIn(contest, study))[0] };
}

function battle(game: Game, written: unknown): Check {
  const schema = z.strictObject({
    name: text(),
    scenario: z.custom<Mapping>(isMapping, "must be a scenario"),
    result: oneOf(["victory", "draw", "defeat"], "result"),
    at_least: share().default(0.5),
  });
  const { name, scenario, result, at_least } = parse(schema, written);
  const chance = under(["scenario"], () => outcomeOf(game, scenario)).chances[result];
  const breach = () => ({
    message: `The chance of ${result} is ${percent(chance, 1)}.`,
    scenario: standalone(game, scenario),
    names: [],
    figures: { chance },
  });
  return {
    text: name,
    needsStudy: false,
    breach: () => (chance < approximate(at_least) - 1e-9 ? breach() : undefined),
  };
}
