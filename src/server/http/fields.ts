// The parts that requests and answers are made of.
import * as z from "zod";
import { fail, quote, under } from "../../core/errors.js";
import { type Field, field, wholeNumber } from "../../core/input/fields.js";
import { parse } from "../../core/input/parse.js";
import { isMapping, type Mapping } from "../../core/json.js";

/** Text of one exact form. */
export function given(form: RegExp, noun: string): Field<string> {
  return field(
    (value) => {
      if (typeof value === "string" && form.test(value)) return value;
      return fail("invalid_value", [], `must be ${noun}, not ${quote(value)}`);
    },
    () => ({ type: "string", ...(form.flags === "" && { pattern: form.source }) }),
  );
}

export const ULID_FORM = /^[0-7][0-9A-HJKMNP-TV-Za-hjkmnp-tv-z]{25}$/;
export const ulid = given(ULID_FORM, "a ULID").overwrite((id) => id.toUpperCase());
export const byUlid = z.strictObject({ id: ulid });

/** A mapping whose keys come from the world, and which is read again once the world is known: see `named`. */
export function anyMapping(description: string, values: z.core.JSONSchema.BaseSchema = {}): Field<Mapping> {
  return field(
    (value) => (isMapping(value) ? value : fail("invalid_value", [], `must be a mapping, not ${quote(value)}`)),
    () => ({ type: "object", additionalProperties: values, description }),
  );
}

export const anyCounts = (description: string) => anyMapping(description, { type: "integer", minimum: 0 });

/** Reads one field of a request by the world's own names. */
export const named = <S extends z.ZodType>(key: string, schema: S, value: unknown): z.output<S> =>
  under([key], () => parse(schema, value));

export const nothing = z.strictObject({});

export const pageQuery = {
  limit: wholeNumber(1, 100).default(20),
  cursor: given(/^[\w-]{1,200}$/, "a page's next_cursor").optional(),
};

/** The cursor of lists that are ordered by a serial number. */
export const serialCursor = wholeNumber(0, Number.MAX_SAFE_INTEGER).optional().describe("A page's next_cursor.");

/** Cuts a page from rows that were fetched one past the limit. */
export function paged<Row>(rows: Row[], limit: number, cursorOf: (row: Row) => string | number) {
  const last = rows.length > limit ? rows[limit - 1] : undefined;
  return { rows: rows.slice(0, limit), next_cursor: last === undefined ? null : String(cursorOf(last)) };
}

export const pageOf = <Item extends z.ZodType>(item: Item) =>
  z.object({ items: z.array(item), next_cursor: z.string().nullable().describe("Null on the last page.") });

export const instant = z.string().meta({ format: "date-time" });
export const amounts = z.record(z.string(), z.int());
export const done = z.object({});

/** Part of an answer whose format the manual describes. */
export const document = <T>(description: string) => z.custom<T>().meta({ type: "object", description });
