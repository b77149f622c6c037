import { CasusError } from "../../core/errors.js";

/** Undefined where the rules refuse a candidate, such as a formation that a role lacks. */
export function attempt<T>(work: () => T): T | undefined {
  try {
    return work();
  } catch (error) {
    if (error instanceof CasusError) return undefined;
    throw error;
  }
}
