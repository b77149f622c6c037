// Brings node_modules and dist up to date, so that every npm script works in a fresh clone.
// It is also the `prepare` script, which npm may run without dev dependencies when it installs from git.
import { spawnSync } from "node:child_process";
import { createHash } from "node:crypto";
import { chmodSync, existsSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

process.chdir(fileURLToPath(new URL("..", import.meta.url)));

const TSC = "node_modules/typescript/bin/tsc";
const VITE = "node_modules/vite/bin/vite.js";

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

/** @param {string} folder */
function sourcesIn(folder) {
  return readdirSync(folder, { recursive: true, encoding: "utf8" })
    .filter((file) => /\.\w+$/.test(file) && !/\.test\.tsx?$|\.md$|(^|[/\\])(testing|node_modules)[/\\]/.test(file))
    .map((file) => join(folder, file))
    .sort();
}

/**
 * Builds unless `stamp` says that these very files were built last.
 * @param {string} stamp @param {string[]} files @param {() => void} build
 */
function refresh(stamp, files, build) {
  const hash = createHash("sha256");
  for (const file of ["package-lock.json", "tsconfig.json", ...files]) hash.update(file).update(readFileSync(file));
  const fingerprint = hash.digest("hex");
  if (existsSync(stamp) && readFileSync(stamp, "utf8") === fingerprint) return;
  rmSync(stamp, { force: true });
  build();
  writeFileSync(stamp, fingerprint);
}

if (!isInstalled()) {
  // The flags undo settings inherited from an outer `npm install --global` or `npm pack --dry-run`.
  const local = ["--global=false", "--location=project", "--prefix=.", "--dry-run=false"];
  run("npm", ["ci", "--include=dev", "--ignore-scripts", "--no-audit", "--no-fund", ...local]);
}

const sources = sourcesIn("src");
refresh("dist/.built-from", sources, () => {
  for (const entry of existsSync("dist") ? readdirSync("dist") : []) {
    if (entry !== "web" && entry !== ".web-built-from") rmSync(join("dist", entry), { recursive: true });
  }
  run(process.execPath, [TSC]);
  chmodSync("dist/cli/main.js", 0o755);
});

// The war room bundles the engine and the lab, but none of the server's code and none of the commands.
const bundled = sources.filter((file) => !/^src[/\\](server|cli[/\\]commands)[/\\]/.test(file));
if (!existsSync("dist/web/index.html")) rmSync("dist/.web-built-from", { force: true });
refresh("dist/.web-built-from", [...bundled, ...sourcesIn("web")], () => {
  run(process.execPath, [VITE, "build", "web", "--logLevel", "warn"]);
});
