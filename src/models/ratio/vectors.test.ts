import { expect, test } from "vitest";
import { loadRules, prepare, resolve } from "../../index.js";
import { readLines } from "../../testing/documents.js";

const vectors = readLines(new URL("testing/vectors.jsonl", import.meta.url));

test("resolve agrees with an independent solver", () => {
  expect(vectors).toHaveLength(200);
  for (const { scenario, expect: known } of vectors) {
    const ratio = known.combat_ratio === null ? null : expect.closeTo(known.combat_ratio, 6);
    expect(resolve(scenario)).toMatchObject({ ...known, combat_ratio: ratio });
  }
});

test("so does prepare", () => {
  const { unit_order, resources } = loadRules("empire");
  for (const { scenario, expect: known } of vectors) {
    expect(prepare(scenario).fight()).toMatchObject({
      result: known.result,
      attacker_losses: unit_order.map((unit) => known.attacker_losses[unit]),
      defender_losses: unit_order.map((unit) => known.defender_losses[unit]),
      plunder: resources.map((resource) => known.plunder[resource]),
    });
  }
});
