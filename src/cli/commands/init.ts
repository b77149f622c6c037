import "../../engine/all-models.js";
import { mkdirSync, writeFileSync } from "node:fs";
import { basename, dirname, extname, join } from "node:path";
import { printable } from "../../core/errors.js";
import { entry } from "../../core/lists.js";
import { modelOf } from "../../engine/load.js";
import { rulesetJsonSchema } from "../../engine/schemas.js";
import { STARTERS } from "../../rulesets/starters/index.js";
import { gameFromArgument, rulesPathFrom } from "../files/rules.js";
import { fileError } from "../files/text.js";
import { parseYaml } from "../files/yaml.js";
import { write } from "../output.js";

export async function init(file: string, options: { model: string; extends?: string; json?: boolean }): Promise<void> {
  const base = options.extends;
  const parent = base === undefined ? undefined : await gameFromArgument(base);
  const model = parent?.model ?? modelOf({ model: options.model }, undefined);
  const stem = basename(file, extname(file));
  const name = `name: ${JSON.stringify(["rules", "-"].includes(stem) ? "my-game" : stem)}\n`;
  const text = name + (base === undefined ? entry(STARTERS, model.name) : overlayOn(base, dirname(file)));
  const asJson = (more: object, indent: number) =>
    `${JSON.stringify(Object.assign(more, parseYaml(text)), null, indent)}\n`;
  if (file === "-") return write(options.json ? asJson({}, 0) : text);

  const schema = `casus-${model.name}.schema.json`;
  const schemaFile = join(dirname(file), schema);
  const isJson = extname(file).toLowerCase() === ".json";
  try {
    mkdirSync(dirname(file), { recursive: true });
    writeFileSync(
      file,
      isJson ? asJson({ $schema: `./${schema}` }, 2) : `# yaml-language-server: $schema=./${schema}\n${text}`,
      { flag: "wx" },
    );
    writeFileSync(schemaFile, `${JSON.stringify(rulesetJsonSchema(model), null, 2)}\n`);
  } catch (error) {
    throw fileError(error, "unwritable_file", file);
  }
  const [unit = ""] = parent?.rules.unit_order ?? (await gameFromArgument(file)).rules.unit_order;
  const next = [
    `Wrote ${file}, and ${schemaFile} for completion in your editor. Next:`,
    `  casus rules show ${file}`,
    `  casus fight --rules ${file} --attacker "12 ${unit}" --defender "10 ${unit}"`,
  ];
  await write(
    `${options.json ? JSON.stringify({ ruleset: file, schema: schemaFile }) : next.map(printable).join("\n")}\n`,
  );
}

function overlayOn(base: string, folder: string): string {
  return `extends: ${JSON.stringify(rulesPathFrom(folder, base))}

# List only what differs. Mappings merge key by key, lists replace, and null removes an entry.
# \`casus rules show FILE --json\` prints every field that there is to change.
`;
}
