import { fail, type Path, under } from "./errors.js";
import { type Counts, type Field, field, meta, readCount } from "./input/fields.js";
import { parse } from "./input/parse.js";
import type { Army } from "./model.js";

/**
 * What every model's scenarios have. By the time a model reads one, `rules` has done its work,
 * so it is read as the bundled version, if there is one.
 */
export function scenarioFields(version: string | undefined) {
  const rules = field(
    () => version,
    () => ({ type: ["string", "object"] }),
  );
  const $schema = field(
    () => undefined,
    () => ({ type: "string" }),
  );
  return {
    $schema: $schema.optional(),
    rules: rules.optional().describe("A bundled ruleset, a path from this file, or a ruleset written in place."),
    meta,
  };
}

/** Takes out of a parsed scenario what `scenarioFields` read as nothing, so that it is plain JSON. */
export function normalised<S extends { $schema?: undefined; rules?: string | undefined }>(scenario: S): S {
  if ("$schema" in scenario) delete scenario.$schema;
  if (scenario.rules === undefined) delete scenario.rules;
  return scenario;
}

export function countsInOrder(names: readonly string[], counts: Readonly<Counts>): number[] {
  return names.map((name) => counts[name] ?? 0);
}

/** Makes the reader of the armies given to `Prepared.fight`, which checks them and writes them `into` a list. */
export function armyReader(units: readonly string[], byName: Field<Counts>, most: number) {
  const isList = (army: Army): army is ArrayLike<number> => Array.isArray(army) || ArrayBuffer.isView(army);
  return (keys: Path, army: Army, into: Float64Array): void => {
    const list = isList(army)
      ? army
      : countsInOrder(
          units,
          under(keys, () => parse(byName, army)),
        );
    if (list.length !== units.length) fail("invalid_value", keys, `needs ${units.length} counts, not ${list.length}`);
    for (let i = 0; i < units.length; i++) {
      const count = list[i] as number;
      const isCount = count >= 0 && count <= most && Number.isInteger(count);
      into[i] = isCount ? count : under(keys, () => readCount(units[i] as string, count, most));
    }
  };
}
