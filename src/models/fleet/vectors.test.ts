import { expect, test } from "vitest";
import { prepare, resolve } from "../../index.js";
import { readLines } from "../../testing/documents.js";

const vectors = readLines(new URL("./testing/vectors.jsonl", import.meta.url));

test("battles end as an independent solver says", () => {
  expect(vectors.length).toBeGreaterThan(100);
  for (const { scenario, expect: expected } of vectors) {
    expect(resolve(scenario)).toMatchObject(expected);
    expect(prepare(scenario).peek()).toMatchObject({ result: expected.result, round_count: expected.round_count });
  }
});
