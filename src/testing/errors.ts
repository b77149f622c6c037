import { CasusError } from "../core/errors.js";

/** The `CasusError` that some work throws, as JSON. Anything else fails the test. */
export function errorOf(work) {
  try {
    work();
  } catch (error) {
    if (error instanceof CasusError) return error.toJSON();
    throw error;
  }
  throw new Error("expected a CasusError, but nothing was thrown");
}
