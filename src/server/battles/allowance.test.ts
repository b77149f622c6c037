import { expect, test } from "vitest";
import { allowance } from "./allowance.js";

test("a player who keeps the engine busy is made to wait, failed work included, and nobody else is", () => {
  let now = 0;
  const spend = allowance(() => now);
  const second = () => {
    now += 1000;
    throw new Error("illegal");
  };
  for (let i = 0; i < 3; i++) expect(() => spend("ada", second)).toThrow("illegal");
  expect(() => spend("ada", second)).toThrow("Try again in 7 s.");
  expect(spend("bo", () => "served")).toBe("served");
  now += 7000;
  expect(spend("ada", () => "served")).toBe("served");
});
