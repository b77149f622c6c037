// Declares the commands that run and look after a server.
import type { Command } from "commander";
import { collect, JSON_HELP, RULES_HELP } from "./flags.js";

const withData = (command: Command) =>
  command.option("--data <dir>", "the embedded database's folder (default: casus-data, unless DATABASE_URL is set)");

export function addServerCommands(program: Command): void {
  const serve = () => import("./commands/serve.js");

  withData(program.command("serve").description("run the game server and the war room"))
    .option("--port <port>", "where to listen; 0 takes any free port (default: PORT, or 8080)")
    .option("--host <host>", "the address to listen on (default: 127.0.0.1)")
    .option("--world <file>", "the world file, which patches a stored world (default: the stored one, or Empire)")
    .option("--set <field=value>", "change a field of the world, such as settings.clock_speed=60", collect)
    .option("--log-level <level>", "debug, info, warn, error or silent (default: info)")
    .addHelpText(
      "after",
      "\nEnvironment: DATABASE_URL, CASUS_SERVICE_KEYS, CASUS_DB_CONNECTIONS, CASUS_DB_TIMEOUT_SECONDS, PORT",
    )
    .action(async (options) => (await serve()).serve(options));

  program
    .command("key")
    .description("print a new random key, for CASUS_SERVICE_KEYS")
    .action(async () => (await serve()).key());

  const world = program.command("world").description("start and check world files");
  const worldCommands = () => import("./commands/world.js");

  world
    .command("init")
    .description("write a world file with every default in it, and its JSON Schema beside it")
    .argument("[file]", "where to write it; - is standard output", "world.yaml")
    .option("--rules <rules>", RULES_HELP, "empire")
    .action(async (file, options) => (await worldCommands()).init(file, options));

  world
    .command("check")
    .description("validate a world file")
    .argument("<file>")
    .option("--json", JSON_HELP)
    .action(async (file, options) => (await worldCommands()).check(file, options));

  const data = program.command("data").description("audit, export and import a server's database");
  const dataCommands = () => import("./commands/data.js");

  withData(
    data.command("audit").description("check the ledger against the balances, with exit status 1 if they differ"),
  )
    .option("--json", JSON_HELP)
    .action(async (options) => (await dataCommands()).audit(options));

  withData(data.command("history").description("print every fight as JSON Lines, for casus verify and casus balance"))
    .option("--reports", "leave each fight's ruleset out")
    .action(async (options) => (await dataCommands()).history(options));

  withData(data.command("export").description("write the whole database, as it is at one moment, to a new file"))
    .argument("<file>", "where to write it; - is standard output")
    .action(async (file, options) => (await dataCommands()).exportTo(file, options));

  withData(data.command("import").description("load an export into an empty database of either kind"))
    .argument("<file>", "the export; - is standard input")
    .action(async (file, options) => (await dataCommands()).importFrom(file, options));
}
