import { randomBytes } from "node:crypto";
import { closeSync, openSync, statSync, writeFileSync } from "node:fs";
import { fail } from "../../core/errors.js";
import { pick } from "../../core/input/tidy.js";
import { isMapping } from "../../core/json.js";
import { withField } from "../fields.js";
import { fileError } from "../files/text.js";
import { asText } from "../output.js";
import { answerScenarios, type ScenarioOptions } from "../scenarios.js";

export async function fight(file: string | undefined, options: ScenarioOptions & { save?: string }): Promise<void> {
  const archives = options.save === undefined ? undefined : archiveFile(options.save, [file, options.rules]);
  try {
    await answerScenarios(file, options, ({ book, model, rules }, scenario) => {
      const report = book.resolve(book.needsSeed ? withSeed(scenario) : scenario);
      archives?.add({ report, ruleset: rules });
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

/** An archive a line. The file is opened for the first one, so a scenario that fails leaves an older file alone. */
function archiveFile(file: string, inputs: readonly (string | undefined)[]) {
  if (file === "-") fail("usage", [], "--save takes a file; for standard output, use --json");
  if (inputs.some((input) => input !== undefined && isSameFile(input, file))) {
    fail("usage", [], "--save would write over an input file; choose another name");
  }
  let descriptor: number | undefined;
  return {
    add(archive: object): void {
      try {
        descriptor ??= openSync(file, "w");
        writeFileSync(descriptor, `${JSON.stringify(archive)}\n`);
      } catch (error) {
        throw fileError(error, "unwritable_file", file);
      }
    },
    close(): void {
      if (descriptor !== undefined) closeSync(descriptor);
    },
  };
}

function isSameFile(a: string, b: string): boolean {
  try {
    const [first, second] = [statSync(a), statSync(b)];
    return first.dev === second.dev && first.ino === second.ino;
  } catch {
    return false;
  }
}
