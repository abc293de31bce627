import type { Card } from '../card.js';
import { UUID } from '../ids.js';
import { sha256 } from './incoming.js';

/* The import keys by which a card is known again when it comes back in a file. */

const OWN_GUID = 'lembra:';
const OWN_KEY = 'card:';
const PLAIN_KEY = /^[\w:-]{1,100}$/;

const digest = (...parts: string[]) => sha256(JSON.stringify(parts)).slice(0, 32);

/** Anki keeps a note's guid for ever, so an exported card carries its key there. */
export const guidOf = ({ id, importKey }: Card) => OWN_GUID + (importKey ?? OWN_KEY + id);

export function ankiKey(guid: string, ordinal: number) {
  const key = guid.startsWith(OWN_GUID) && ordinal === 0 ? guid.slice(OWN_GUID.length) : '';
  return PLAIN_KEY.test(key) ? key : `anki:${digest(guid)}:${ordinal}`;
}

export const textKey = (front: string, back: string) => `text:${digest(front.trim(), back.trim())}`;

/** The id of the card that was exported under this key, if it was written in Lembra. */
export function exportedId(key: string | null) {
  const id = key?.startsWith(OWN_KEY) ? key.slice(OWN_KEY.length) : '';
  return UUID.test(id) ? id : undefined;
}
