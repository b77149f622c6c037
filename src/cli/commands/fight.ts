import { archiveFile } from "../files/archives.js";
import { asText } from "../output.js";
import { answerScenarios, type ScenarioOptions } from "../scenarios.js";

export async function fight(file: string | undefined, options: ScenarioOptions & { save?: string }): Promise<void> {
  const archives = options.save === undefined ? undefined : archiveFile(options.save);
  try {
    await answerScenarios(file, options, ({ book, model, rules }, scenario) => {
      const report = book.resolve(scenario);
      archives?.add(report, rules);
      return options.json ? JSON.stringify(report) : asText(model.explain(report));
    });
  } finally {
    archives?.close();
  }
}
