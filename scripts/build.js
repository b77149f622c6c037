// Brings node_modules and dist up to date, so that every npm script works in a fresh clone.
// It is also the `prepare` script, which npm may run without dev dependencies when it installs from git.
import { spawnSync } from "node:child_process";
import { createHash } from "node:crypto";
import { chmodSync, existsSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

process.chdir(fileURLToPath(new URL("..", import.meta.url)));

const TSC = "node_modules/typescript/bin/tsc";
const BUILD_STAMP = "dist/.built-from";

/** @param {string} file */
const readJson = (file) => JSON.parse(readFileSync(file, "utf8"));

/** @param {string} command @param {string[]} args */
function run(command, args) {
  // Output goes to standard error: `npm pack --json` and the like own standard output.
  const shell = command === "npm" && process.platform === "win32";
  const { status } = spawnSync(command, args, { stdio: ["ignore", 2, 2], shell });
  if (status !== 0) process.exit(status ?? 1);
}

function isInstalled() {
  const { packages } = readJson("package-lock.json");
  const { dependencies, devDependencies } = packages[""];
  return Object.keys({ ...dependencies, ...devDependencies }).every((name) => {
    const manifest = `node_modules/${name}/package.json`;
    return existsSync(manifest) && readJson(manifest).version === packages[`node_modules/${name}`].version;
  });
}

function fingerprint() {
  const sources = readdirSync("src", { recursive: true, encoding: "utf8" })
    .filter((file) => file.endsWith(".ts") && !file.endsWith(".test.ts"))
    .map((file) => join("src", file));
  const hash = createHash("sha256");
  for (const file of ["package-lock.json", "tsconfig.json", ...sources.sort()]) {
    hash.update(file).update(readFileSync(file));
  }
  return hash.digest("hex");
}

if (!isInstalled()) {
  // The flags undo settings inherited from an outer `npm install --global` or `npm pack --dry-run`.
  const local = ["--global=false", "--location=project", "--prefix=.", "--dry-run=false"];
  run("npm", ["ci", "--include=dev", "--ignore-scripts", "--no-audit", "--no-fund", ...local]);
}

const sources = fingerprint();
if (!existsSync(BUILD_STAMP) || readFileSync(BUILD_STAMP, "utf8") !== sources) {
  rmSync("dist", { recursive: true, force: true });
  run(process.execPath, [TSC]);
  chmodSync("dist/cli/main.js", 0o755);
  writeFileSync(BUILD_STAMP, sources);
}
