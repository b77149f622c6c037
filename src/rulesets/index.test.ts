import { expect, test } from "vitest";
import { versionsOf } from "../engine/load.js";
import { loadRules } from "../index.js";
import { BUNDLED } from "./index.js";

// Stored reports name these hashes. To change a ruleset, add a version.
const HASHES = {
  "empire@1": "4859c9ab60f05dd56cfb14c364048aefe1cc3cdecf7c5b3b8d3e4bcaaac8bb0a",
  "empire-pvp@1": "8ee091bdfbb41276f62ebc6ce07e7b598e8e47802b1c6453b3947e062b41dd76",
  "empire-draft@1": "c875836099fa2ae21e5144ffba9ddf71993ecb5fecce273b380e1de58747fc2a",
  "galaxy@1": "b0d9c1d0e26f66bc462837d834c2d0f64b1e69ba56743102ab48ded429a7aa3e",
  "ti4@1": "a6858f98dfc6126e942e71f9d25b77bb40920a1cc625f87075c63752841cfd6a",
};

test("no bundled version changes", () => {
  const versions = [...BUNDLED.keys()].flatMap(versionsOf);
  expect(Object.fromEntries(versions.map((version) => [version, loadRules(version).hash]))).toEqual(HASHES);
});
