import "../../engine/all-models.js";
import { fail, quote, under } from "../../core/errors.js";
import { isMapping, type Mapping } from "../../core/json.js";
import { LIMITS } from "../../core/limits.js";
import { readWhole } from "../../core/numbers/written.js";
import { figure, percent } from "../../core/report/figures.js";
import type { Game } from "../../engine/load.js";
import { blankLedger, impactOf, merge, USUAL_FLIPS } from "../../lab/balance/impact.js";
import { readBudget } from "../../lab/balance/index.js";
import { checkIntentions, readIntentions } from "../../lab/balance/intentions.js";
import type { BalanceReport, Part } from "../../lab/balance/report.js";
import { type Done, planStudy, reportOf } from "../../lab/balance/study.js";
import { MOST_SCENARIOS, sweepOf } from "../../lab/balance/sweep.js";
import { balanceSections } from "../../lab/report/text.js";
import { readDocument, within } from "../files/document.js";
import { outputFile } from "../files/outputs.js";
import { gameFromArgument } from "../files/rules.js";
import { readDocuments, readLines } from "../files/stream.js";
import { spread } from "../lab/crew.js";
import type { Setting } from "../lab/jobs.js";
import { asText, EXIT, type Progress, progress, setExitStatus, write } from "../output.js";

interface Options {
  budget?: string;
  sweep?: string;
  steps?: string;
  scenarios?: string;
  replay?: string;
  flips?: string;
  intentions?: string;
  threads?: string;
  html?: string;
  csv?: string | true;
  json?: boolean;
}

interface Run {
  readonly game: Game;
  readonly setting: Setting;
  readonly threads: number | undefined;
  readonly meter: Progress;
}

const whole = (flag: string, value: string | undefined, least: number, most: number) =>
  value === undefined ? undefined : under([flag], () => readWhole(value, least, most));

export async function balance(source: string, options: Options): Promise<void> {
  const { sweep, replay, intentions, html, csv, json } = options;
  if (csv === true && json) fail("usage", [], "--csv and --json cannot both take standard output; give --csv a file");
  if (sweep === undefined && (options.steps ?? options.scenarios) !== undefined)
    fail("usage", [], "--steps and --scenarios go with --sweep");
  const page = html === undefined ? undefined : outputFile(html, "--html", "<!doctype html>");
  const sheet = typeof csv === "string" ? outputFile(csv, "--csv", "\ufefftable,row,") : undefined;

  const game = await gameFromArgument(source);
  const setting = {
    rules: game.version ?? game.rules,
    budget: readBudget(options.budget),
    mostFlips: whole("--flips", options.flips, 0, 100_000) ?? USUAL_FLIPS,
  };
  const run = { game, setting, threads: whole("--threads", options.threads, 1, 64), meter: progress() };
  const parts = [
    ...(intentions === undefined ? [] : [await judge(run, intentions)]),
    ...(sweep === undefined ? [] : [await swept(run, sweep, options)]),
    ...(replay === undefined ? [] : [await replayed(run, replay)]),
  ];
  const report = parts.length > 0 ? reportOf(game, parts) : await study(run);
  run.meter.clear();

  page?.replace((await import("../../lab/report/page.js")).balanceHtml(report));
  const table = csv === undefined ? "" : (await import("../../lab/report/csv.js")).balanceCsv(report);
  sheet?.replace(table);
  await write(csv === true ? table : `${json ? JSON.stringify(report) : asText(balanceSections(report))}\n`);
  if (report.intentions?.some(({ holds }) => !holds)) setExitStatus(EXIT.checkFailed);
  if (report.impact?.skipped) {
    console.error(`casus: ${figure(report.impact.skipped)} of the lines could not be replayed`);
    setExitStatus(EXIT.badInput);
  }
}

async function study({ game, setting, threads, meter }: Run): Promise<BalanceReport> {
  const { tasks, assemble } = planStudy(game, setting.budget);
  const results: Done[] = [];
  for await (const result of spread(setting, "studyTask", tasks.keys(), threads)) {
    results.push(result);
    meter.show(() => `Studying ${game.rules.name}: ${results.length} of ${tasks.length} parts`);
  }
  return assemble(results);
}

async function judge(run: Run, file: string): Promise<Part> {
  const { game, setting } = run;
  const document = await readDocument(file);
  const checks = await within(document, async () =>
    readIntentions(game, planStudy(game, setting.budget).arenas, await document.read()),
  );
  return checkIntentions(checks, checks.some(({ needsStudy }) => needsStudy) ? await study(run) : reportOf(game, []));
}

async function swept({ game, setting, meter }: Run, sweep: string, { steps, scenarios: file }: Options): Promise<Part> {
  const [, path, from, to] = /^([^=]+?)\s*(?:=\s*(.+?)\s*(?:\.\.|:)\s*(.+))?$/.exec(sweep) ?? [];
  if (!path)
    fail("usage", [], `--sweep takes a field and a range, such as units.infantry.atk=5..20, not ${quote(sweep)}`);
  const scenarios = file === undefined ? undefined : await scenariosIn(file);
  const request = { path, from, to, steps: whole("--steps", steps, 2, 200), scenarios };
  return sweepOf(game, request, setting.budget, (done, all) => meter.show(() => `Sweeping: ${percent(done / all, 0)}`));
}

async function scenariosIn(file: string): Promise<Mapping[]> {
  const scenarios: Mapping[] = [];
  for await (const batch of readDocuments(file, { mostBytes: LIMITS.documentBytes })) {
    for (const document of batch) {
      await within(document, async () => {
        const scenario = await document.read();
        if (!isMapping(scenario)) fail("invalid_value", [], `a scenario must be a mapping, not ${quote(scenario)}`);
        if (scenarios.push(scenario) > MOST_SCENARIOS)
          fail("limit_exceeded", [], `a sweep takes at most ${MOST_SCENARIOS} scenarios`);
      });
    }
  }
  return scenarios;
}

async function replayed({ game, setting, threads, meter }: Run, file: string): Promise<Part> {
  const ledger = blankLedger(setting.mostFlips);
  for await (const part of spread(setting, "replayLines", readLines(file), threads)) {
    merge(ledger, part);
    meter.show(() => `${figure(ledger.battles)} battles replayed`);
  }
  return impactOf(game, ledger);
}
