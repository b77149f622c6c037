import { expect, test } from "vitest";
import { duration } from "./duration.js";

test.each([
  [-5, "0 s"],
  [1, "1 s"],
  [59_001, "1 min"],
  [90_000, "1 min 30 s"],
  [3_659_000, "1 h"],
  [3_900_000, "1 h 5 min"],
  [90_061_000, "1 d 1 h"],
])("%d ms is %s", (ms, text) => expect(duration(ms)).toBe(text));
