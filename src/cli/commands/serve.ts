import "../../engine/all-models.js";
import { randomBytes } from "node:crypto";
import { printable } from "../../core/errors.js";
import { oneOf } from "../../core/input/fields.js";
import { DEFAULT_DATA } from "../../server/database/open.js";
import { named } from "../../server/http/fields.js";
import { LOG_LEVELS } from "../../server/log.js";
import { assemble } from "../../server/server.js";
import { readWorld } from "../../server/world/read.js";
import { changed, readChange } from "../changes.js";
import { type DataFlags, databaseOptions, wholeSetting } from "../database.js";
import { readDocument, within } from "../files/document.js";
import { withRulesInPlace } from "../files/world.js";
import { write } from "../output.js";

interface ServeOptions extends DataFlags {
  port?: string;
  host?: string;
  world?: string;
  set?: string[];
  logLevel?: string;
}

/** A fault in the file is found before the database is opened, and is given with its line. */
async function worldFrom({ world: file, set = [] }: ServeOptions) {
  const changes = await Promise.all(set.map((change) => readChange(change, "settings.clock_speed=60")));
  if (file === undefined) {
    return async (stored: unknown) =>
      changes.length === 0 ? (stored ?? {}) : withRulesInPlace(changed(stored ?? {}, changes), ".");
  }
  const document = await readDocument(file);
  return within(
    document,
    async () =>
      readWorld(await withRulesInPlace(changed((await document.read()) ?? {}, changes), document.folder)).source,
  );
}

export async function serve(options: ServeOptions): Promise<void> {
  const { PORT, CASUS_SERVICE_KEYS = "" } = process.env;
  const database = databaseOptions(options);
  const server = await assemble({
    ...database,
    port: wholeSetting("--port", options.port, 0, 65_535) ?? wholeSetting("PORT", PORT, 0, 65_535),
    host: options.host,
    world: await worldFrom(options),
    serviceKeys: CASUS_SERVICE_KEYS.split(/[\s,]+/).filter(Boolean),
    logLevel: named("--log-level", oneOf(LOG_LEVELS, "log level").optional(), options.logLevel),
  });
  const { log, worlds, kind } = server.context;
  const { name, version, clock } = worlds.current();
  for (const signal of ["SIGINT", "SIGTERM"]) {
    // `npm start` passes a terminal's Ctrl-C on, so one key press may come as two signals.
    process.on(signal, () => void server.close().then(() => log.info("stopped")));
  }
  log.info({ url: server.url, database: kind, world_version: version }, "listening");
  const lines = [
    `Casus is serving ${name}${clock.speed === 1 ? "" : `, at ${clock.speed} times real speed`}.`,
    `  War room  ${server.url}/`,
    `  API       ${server.url}/docs`,
    `  Data      ${kind === "embedded" ? (database.data ?? DEFAULT_DATA) : "PostgreSQL"}`,
  ];
  console.error(lines.map(printable).join("\n"));
}

export const key = (): Promise<void> => write(`${randomBytes(32).toString("base64url")}\n`);
