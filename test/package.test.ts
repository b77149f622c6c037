// Installs Casus as its users do, outside the checkout. This needs the npm registry, or its cache.
import { execFileSync } from "node:child_process";
import { cpSync, existsSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { expect, test } from "vitest";
import { folderWith, ROOT } from "../src/testing/cli.js";

const TIMEOUT = 600_000;
const INSTALL = ["install", "--prefer-offline", "--no-audit", "--no-fund"];
const QUESTION = ["fight", "--attacker", "orcs: 100 infantry", "--defender", "elves: 100 ranged"];
// What `npm test` puts in the environment would point the inner npm back at this checkout.
const env = Object.fromEntries(
  Object.entries(process.env).filter(([key]) => !/^npm_(?!config_(registry|cache))/.test(key)),
);
const run = (cwd, command, ...args) => execFileSync(command, args, { cwd, env, encoding: "utf8", stdio: "pipe" });

const PROGRAM = `import { CasusError, loadRules, resolve, type RatioReport } from "casus";
import { advise } from "casus/lab";
const sides = { attacker: { units: { infantry: 100 } }, defender: { units: { ranged: 100 } } };
const report: RatioReport = resolve({ rules: "empire", ...sides });
const patched = resolve({ rules: loadRules({ extends: "empire", ties: "defender" }), ...sides });
console.log(report.combat_ratio, patched.steps.ratio.tie, CasusError.name, advise({ rules: "empire", ...sides }).can_win);
// @ts-expect-error: the types know a scenario's fields.
export const wrong = () => resolve({ rules: "empire", ...sides, terain: "hills" });
`;

function expectUsable(source) {
  const project = folderWith({ "package.json": '{"type": "module"}', "main.ts": PROGRAM });
  run(project, "npm", ...INSTALL, source);
  run(project, join(ROOT, "node_modules/.bin/tsc"), "--strict", "--module", "nodenext", "main.ts");
  expect(run(project, process.execPath, "main.js")).toBe("3 false CasusError true\n");
  const casus = join(project, "node_modules/.bin/casus");
  expect(run(project, casus, ...QUESTION)).toContain("Victory");
  expect(run(project, casus, "balance", "galaxy", "--threads", "2")).toContain("Equilibrium");
}

test("from npm pack", { timeout: TIMEOUT }, () => {
  const folder = folderWith();
  const [{ filename }] = JSON.parse(run(ROOT, "npm", "pack", "--json", "--pack-destination", folder));
  run(ROOT, join(ROOT, "node_modules/.bin/publint"), "--strict", join(folder, filename));
  expectUsable(join(folder, filename));
});

test.skipIf(!existsSync(join(ROOT, ".git")))("from a git URL", { timeout: TIMEOUT }, () => {
  // A repository of the files as they are now, so that changes need no commit to be tested.
  const repository = folderWith();
  for (const file of run(ROOT, "git", "ls-files", "-z", "--cached", "--others", "--exclude-standard").split("\0")) {
    if (file && existsSync(join(ROOT, file))) cpSync(join(ROOT, file), join(repository, file));
  }
  run(repository, "git", "init");
  run(repository, "git", "add", ".");
  run(
    repository,
    "git",
    "-c",
    "user.name=test",
    "-c",
    "user.email=test@example.com",
    "-c",
    "commit.gpgsign=false",
    "commit",
    "-m",
    "test",
  );
  const url = `git+${pathToFileURL(repository)}`;
  expectUsable(url);

  const prefix = folderWith();
  run(prefix, "npm", ...INSTALL, "--global", "--install-links", "--prefix", prefix, url);
  expect(run(prefix, join(prefix, "bin/casus"), ...QUESTION)).toContain("Victory");
});
