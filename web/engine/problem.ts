import { CasusError, type Path } from "../../src/core/errors.js";

/** Whatever was thrown, as plain data that can cross from a worker and stand in state. */
export interface Problem {
  /** The whole of it, with the field's path and the line. */
  message: string;
  /** The same without them, to stand beside the field. */
  reason: string;
  /** The field at fault; empty if there is none. */
  keys: Path;
}

export function problemOf(error: unknown): Problem {
  if (!(error instanceof CasusError)) {
    const message = error instanceof Error ? error.message : String(error);
    return { message, reason: message, keys: [] };
  }
  const { message, reason, keys, suggestion, line } = error;
  return {
    message: line === undefined ? message : `line ${line}: ${message}`,
    reason: suggestion === undefined ? reason : `${reason}; did you mean "${suggestion}"?`,
    keys,
  };
}

export type Attempt<T> = { value: T; problem?: undefined } | { value?: undefined; problem: Problem };

export function attempt<T>(work: () => T): Attempt<T> {
  try {
    return { value: work() };
  } catch (error) {
    return { problem: problemOf(error) };
  }
}
