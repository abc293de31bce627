import { z } from 'zod';
import { carriedSchedule } from '../carried-schedule.js';

/*
 * What is read from a collection's JSON. Under `lembra`, an export keeps whatever Anki's own columns cannot hold
 * exactly. Anki passes over that key and does not store it, so it is never stale.
 */

const lenient = <Type extends z.ZodType>(type: Type) => type.optional().catch(undefined);
const offset = lenient(z.number().min(-1440).max(1440));
const tags = z.array(z.string());

export const collectionConfig = z.object({
  schedVer: lenient(z.number()),
  creationOffset: offset,
  localOffset: offset,
  rollover: lenient(z.int().min(0).max(23)),
  lembra: lenient(z.object({ decks: z.array(z.object({ name: z.string(), tags })) })),
});

const cardData = z.object({
  /** FSRS's stability and difficulty, and the last review in seconds. */
  s: lenient(z.number()),
  d: lenient(z.number()),
  lrt: lenient(z.number().positive()),
  lembra: lenient(carriedSchedule),
});

const noteData = z.object({
  lembra: lenient(z.object({ frontText: z.string(), backText: z.string(), cardType: z.string(), tags })),
});

export type CardData = z.output<typeof cardData>;
export type NoteData = z.output<typeof noteData>;

/** These columns are often empty, and add-ons keep what they like in them. */
const fromJson =
  <Data>(shape: z.ZodType<Data>) =>
  (json: string): Partial<Data> => {
    try {
      return json.length > 2 ? shape.parse(JSON.parse(json)) : {};
    } catch {
      return {};
    }
  };

export const readCardData = fromJson(cardData);
export const readNoteData = fromJson(noteData);
