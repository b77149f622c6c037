import { closeSync, existsSync, openSync, readSync, statSync, writeFileSync } from "node:fs";
import { CasusError, fail } from "../../core/errors.js";
import { fileError } from "./text.js";

const OPENING = '{"report":';

/** Writes an archive a line. The file is opened for the first one, so a scenario that fails leaves an older file alone. */
export function archiveFile(file: string) {
  if (file === "-") fail("usage", [], "--save takes a file; for standard output, use --json");
  const writing = <T>(work: () => T): T => {
    try {
      return work();
    } catch (error) {
      throw fileError(error, "unwritable_file", file);
    }
  };
  if (writing(() => holdsSomethingElse(file))) {
    throw new CasusError("unwritable_file", "--save writes over an archive, but over no other file", { file });
  }
  let descriptor: number | undefined;
  return {
    add: (report: object, ruleset: object) =>
      writing(() => {
        descriptor ??= openSync(file, "w");
        writeFileSync(descriptor, `${JSON.stringify({ report, ruleset })}\n`);
      }),
    close(): void {
      if (descriptor !== undefined) closeSync(descriptor);
    },
  };
}

/** Such as the scenario, or a ruleset that it leads to. */
function holdsSomethingElse(file: string): boolean {
  if (!existsSync(file) || !statSync(file).isFile()) return false;
  const descriptor = openSync(file, "r");
  const start = Buffer.alloc(OPENING.length);
  const length = readSync(descriptor, start);
  closeSync(descriptor);
  return length > 0 && start.toString() !== OPENING;
}
