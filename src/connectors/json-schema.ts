import { z } from 'zod';

export type JsonSchema = z.core.JSONSchema.JSONSchema;

/** Compact, since assistants read it on every turn: without the bounds and patterns that only restate a type. */
export function jsonSchema(schema: z.ZodType, io: 'input' | 'output'): JsonSchema {
  const { $schema: _, ...described } = z.toJSONSchema(schema, {
    io,
    unrepresentable: 'any',
    override({ jsonSchema: part }) {
      if (part.maximum === Number.MAX_SAFE_INTEGER) delete part.maximum;
      if (part.minimum === Number.MIN_SAFE_INTEGER) delete part.minimum;
      if (part.format) delete part.pattern;
      if (io === 'output' && part.additionalProperties === false) delete part.additionalProperties;
    },
  });
  return described;
}

const inputs = new WeakMap<z.ZodType, JsonSchema>();

export function inputSchema(schema: z.ZodType) {
  const known = inputs.get(schema) ?? jsonSchema(schema, 'input');
  inputs.set(schema, known);
  return known;
}

/** A query string or a form holds only text. This reads numbers, flags and lists out of it, where the schema has them. */
export function fromText(schema: z.ZodType, given: Record<string, unknown>) {
  const { properties = {} } = inputSchema(schema);
  const read = (name: string, value: unknown) => {
    const field = Object.hasOwn(properties, name) ? (properties[name] as JsonSchema) : {};
    const type = field.type ?? field.anyOf?.[0]?.type;
    if (typeof value !== 'string') return value;
    if ((type === 'integer' || type === 'number') && /^-?\d+(\.\d+)?$/.test(value.trim())) return Number(value);
    if (type === 'boolean' && /^(true|false)$/.test(value)) return value === 'true';
    return type === 'array' ? [value] : value;
  };
  return Object.fromEntries(Object.entries(given).map(([name, value]) => [name, read(name, value)]));
}
