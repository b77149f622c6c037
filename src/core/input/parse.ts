import type * as z from "zod";
import { CasusError, type Path, quote, relocated } from "../errors.js";
import { notAmong } from "./names.js";
import { childOf, keysOf } from "./shape.js";
import { tidy } from "./tidy.js";

/** Reads a document, or throws a `CasusError` for its first fault. Input that is tidy already is read only once. */
export function parse<S extends z.ZodType>(schema: S, input: unknown): z.output<S> {
  const asGiven = schema.safeParse(input);
  if (asGiven.success) return asGiven.data;
  const tidied = schema.safeParse(tidy(schema, input, "drop"), { reportInput: true });
  if (tidied.success) return tidied.data;
  const { issues } = tidied.error;
  // A misspelt key also shows as a missing one, and the misspelling is the cause.
  const issue = issues.find(({ code }) => code === "unrecognized_keys") ?? issues[0];
  throw issue ? errorOf(schema, issue) : tidied.error;
}

function errorOf(schema: z.core.$ZodType, issue: z.core.$ZodIssue): CasusError {
  const keys: Path = issue.path.map((key) => (typeof key === "number" ? key : String(key)));
  const own: unknown = issue.code === "custom" && issue.params?.error;
  if (own instanceof CasusError) return relocated(own, { keys: [...keys, ...own.keys] });
  switch (issue.code) {
    case "unrecognized_keys": {
      const [key = ""] = issue.keys;
      const parent = keys.reduce<z.core.$ZodType>((outer, step) => childOf(outer, step) ?? outer, schema);
      return notAmong("unknown_key", [...keys, key], "unknown key", key, keysOf(parent));
    }
    case "invalid_type": {
      if (issue.input === undefined && keys.length > 0) return new CasusError("missing_field", "is required", { keys });
      const wanted = issue.expected === "array" ? "a list" : "a mapping";
      return new CasusError("invalid_value", `must be ${wanted}, not ${quote(issue.input)}`, { keys });
    }
    case "too_big":
      return new CasusError("limit_exceeded", `has more than ${issue.maximum.toLocaleString("en")} entries`, { keys });
    case "too_small":
      return new CasusError("invalid_value", `needs at least ${issue.minimum} entry`, { keys });
    default:
      return new CasusError("invalid_value", issue.message, { keys });
  }
}
