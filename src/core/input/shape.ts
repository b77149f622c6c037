import * as z from "zod";

/** A schema without its optional, default and transforming wrappers: the shape that input must have. */
export function shapeOf(schema: z.core.$ZodType): z.core.$ZodType {
  if (schema instanceof z.ZodOptional || schema instanceof z.ZodDefault || schema instanceof z.ZodPrefault) {
    return shapeOf(schema.unwrap());
  }
  return schema instanceof z.ZodPipe ? shapeOf(schema.in) : schema;
}

/** The schema of what stands under a key, if the schema allows that key. */
export function childOf(schema: z.core.$ZodType, key: PropertyKey): z.core.$ZodType | undefined {
  const shape = shapeOf(schema);
  if (shape instanceof z.ZodObject) return Object.hasOwn(shape.shape, key) ? shape.shape[String(key)] : undefined;
  if (shape instanceof z.ZodRecord) return shape.valueType;
  return shape instanceof z.ZodArray ? shape.element : undefined;
}

export function keysOf(schema: z.core.$ZodType): string[] {
  const shape = shapeOf(schema);
  return shape instanceof z.ZodObject ? Object.keys(shape.shape) : [];
}
