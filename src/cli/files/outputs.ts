import { closeSync, existsSync, openSync, readSync, statSync, writeFileSync } from "node:fs";
import { CasusError, fail } from "../../core/errors.js";
import { fileError } from "./text.js";

/**
 * A file that a flag writes. It may replace only an earlier output of its kind, known by its `opening`, and never,
 * say, a ruleset. It is opened for the first write, so work that fails leaves an older file alone.
 */
export function outputFile(file: string, flag: string, opening: string) {
  if (file === "-") fail("usage", [], `${flag} takes a file`);
  const writing = <T>(work: () => T): T => {
    try {
      return work();
    } catch (error) {
      throw fileError(error, "unwritable_file", file);
    }
  };
  if (writing(() => holdsSomethingElse(file, Buffer.from(opening)))) {
    throw new CasusError("unwritable_file", `${flag} writes over its own earlier output, but over no other file`, {
      file,
    });
  }
  let descriptor: number | undefined;
  return {
    replace: (text: string) => writing(() => writeFileSync(file, text)),
    add: (text: string) =>
      writing(() => {
        descriptor ??= openSync(file, "w");
        writeFileSync(descriptor, text);
      }),
    close(): void {
      if (descriptor !== undefined) closeSync(descriptor);
    },
  };
}

function holdsSomethingElse(file: string, opening: Buffer): boolean {
  if (!existsSync(file) || !statSync(file).isFile()) return false;
  const descriptor = openSync(file, "r");
  const start = Buffer.alloc(opening.length);
  const length = readSync(descriptor, start);
  closeSync(descriptor);
  return length > 0 && !start.equals(opening);
}
