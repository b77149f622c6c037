import { randomBytes } from "node:crypto";
import { withField } from "../../core/input/edit.js";
import { pick } from "../../core/input/tidy.js";
import { isMapping } from "../../core/json.js";
import { outputFile } from "../files/outputs.js";
import { asText } from "../output.js";
import { answerScenarios, type ScenarioOptions } from "../scenarios.js";

export async function fight(file: string | undefined, options: ScenarioOptions & { save?: string }): Promise<void> {
  const archives = options.save === undefined ? undefined : outputFile(options.save, "--save", '{"report":');
  try {
    await answerScenarios(file, options, ({ book, model, rules }, scenario) => {
      const report = book.resolve(book.needsSeed ? withSeed(scenario) : scenario);
      archives?.add(`${JSON.stringify({ report, ruleset: rules })}\n`);
      return options.json ? JSON.stringify(report) : asText(model.explain(report));
    });
  } finally {
    archives?.close();
  }
}

/** The library never draws a seed. This one goes into the report, which is then as repeatable as any. */
function withSeed(scenario: unknown): unknown {
  if (!isMapping(scenario) || (pick(scenario, "seed") ?? undefined) !== undefined) return scenario;
  return withField(scenario, ["seed"], randomBytes(16).toString("hex"));
}
