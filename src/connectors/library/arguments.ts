import { z } from 'zod';
import type { Caller } from '../../access/caller.js';
import { requireCollection } from '../../library/collections.js';
import { requireMemory, requireType } from '../../library/visibility.js';
import type { Services } from '../services.js';
import { readType } from './wire.js';

/** Assistants often send null or "" for an argument that they mean to leave out. */
export const optional = <Schema extends z.ZodType>(schema: Schema) =>
  z.preprocess((value) => (value === null || value === '' ? undefined : value), schema.optional()).optional();

/** They also quote numbers. */
export const numeric = (schema: z.ZodNumber) =>
  z.preprocess((value) => (typeof value === 'string' && value.trim() ? Number(value) : value), schema);

export const id = z.string().trim().min(1).max(200);
export const queryText = z.string().trim().min(2).max(1000);

/** Checks each filter against the caller's scope, and gives it in the library's own terms. */
export async function readFilters(
  { db }: Services,
  caller: Caller,
  given: { memoria_id?: string; colecao?: string; tipo?: string },
) {
  const type = given.tipo === undefined ? undefined : readType(given.tipo);
  const memory = given.memoria_id === undefined ? undefined : await requireMemory(db, caller, given.memoria_id);
  if (type) requireType(caller, type);
  const collection =
    given.colecao === undefined ? undefined : await requireCollection(db, caller, { name: given.colecao });
  return { memoryId: memory?.id, collectionId: collection?.id, type };
}
