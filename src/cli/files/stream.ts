// A file as a stream of documents: one in YAML or JSON, or many in JSON Lines.
import { dirname } from "node:path";
import { CasusError } from "../../core/errors.js";
import { type Document, textDocument } from "./document.js";
import { checkText, nameOf, restOf, STANDARD_INPUT, textChunks, tooLarge } from "./text.js";

/** Documents in the groups that they arrived in. */
export type Batches = AsyncIterable<readonly Document[]> | Iterable<readonly Document[]>;

export interface Reading {
  mostBytes: number;
  /** Known to be JSON Lines. */
  lines?: boolean | undefined;
}

export async function* readDocuments(file: string, { mostBytes, lines }: Reading): AsyncGenerator<Document[]> {
  const chunks = textChunks(file);
  let start = "";
  let isLines: boolean | undefined = lines || /\.(jsonl|ndjson)$/i.test(file) || undefined;
  while (isLines === undefined && start.length <= mostBytes) {
    const chunk = await chunks.next();
    start += chunk.value ?? "";
    isLines = looksLikeLines(start, chunk.done === true, file === STANDARD_INPUT);
  }
  if (isLines ?? /^\s*\{[^\S\n]*\S/.test(start)) yield* lineBatches(file, start, chunks, mostBytes);
  else yield [textDocument(await restOf(chunks, start, mostBytes, file), nameOf(file), dirname(file))];
}

/** Decides as early as it can, since the program at the other end may be waiting for an answer. */
function looksLikeLines(start: string, isAll: boolean, isAsked: boolean): boolean | undefined {
  const whole = isAll ? start : start.slice(0, start.lastIndexOf("\n") + 1);
  const [first] = /\S[^\n]*/.exec(whole) ?? [];
  if (first !== undefined && isWholeObject(first.trim())) return true;
  // No YAML mapping starts without a colon or a brace, so this is a bad first line.
  if (first !== undefined && isAsked && !/[:{[#%]|^---/.test(first)) return true;
  // After a bad start, a whole scenario or report at the margin still gives JSON Lines away.
  const margins = whole.match(/(?<=\n)\{[^\n]*/g) ?? [];
  if (margins.some((line) => isWholeObject(line.trimEnd()) && /"(rules|attacker)"\s*:/.test(line))) return true;
  return isAll ? false : undefined;
}

function isWholeObject(line: string): boolean {
  if (!line.startsWith("{") || !line.endsWith("}")) return false;
  const bare = line.replace(/"[^"\\]*(?:\\.[^"\\]*)*"/g, "");
  return bare.split("{").length <= bare.split("}").length;
}

async function* lineBatches(file: string, start: string, chunks: AsyncIterable<string>, mostBytes: number) {
  const [name, folder] = [nameOf(file), dirname(file)];
  let number = 0;
  let count = 0;
  let partial = "";
  let isOverlong = false;

  function documentOf(text: string, line: number, isCut: boolean): Document {
    const document = textDocument(text, name, folder, line);
    return {
      ...document,
      read() {
        if (isCut) throw tooLarge(mostBytes, file, line);
        checkText(text, mostBytes, file, line);
        return document.read();
      },
    };
  }

  function batchOf(chunk: string): Document[] {
    const pieces = chunk.split("\n");
    const last = pieces.pop() ?? "";
    const batch: Document[] = [];
    for (const piece of pieces) {
      // Files joined with `cat` keep their byte-order marks, which `trim` takes off.
      const text = (partial + piece).trim();
      number++;
      if (text || isOverlong) batch.push(documentOf(text, number, isOverlong));
      [partial, isOverlong] = ["", false];
    }
    partial += last;
    if (partial.length > mostBytes) [partial, isOverlong] = ["", true];
    count += batch.length;
    return batch;
  }

  yield batchOf(start);
  for await (const chunk of chunks) yield batchOf(chunk);
  yield batchOf("\n");
  if (count === 0) throw new CasusError("syntax", "there is nothing in it", { file: name });
}

/** A report lists every step or die, so it may be far larger than its scenario. */
const MOST_REPORT_BYTES = 64 * 1024 * 1024;

export const readReports = (file: string, lines: boolean | undefined) =>
  readDocuments(file, { mostBytes: MOST_REPORT_BYTES, lines });
