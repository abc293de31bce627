import type { Spelled } from '../platform/database/tables/cards.js';
import { fold } from '../platform/fold.js';

/** A key must fit in a PostgreSQL index entry. Texts that agree for longer than this are ordered by their bytes. */
export const KEY_LENGTH = 200;

/** Sorts below every character of a key, so that `key + KEY_END + text` sorts as the key does. */
export const KEY_END = '\x01';
const LEVEL = '\x02';

/** The Greek final sigma would make a letter's lower case depend on its neighbours. */
export const lower = (text: string) => text.toLowerCase().normalize('NFC').replaceAll('ς', 'σ');

const head = (text: string) =>
  text.slice(0, KEY_LENGTH).toWellFormed().replaceAll(KEY_END, '\x03').replaceAll(LEVEL, '\x03');

// Composing can shorten a text to a quarter.
const lowerHead = (text: string) => head(lower(text.slice(0, 4 * KEY_LENGTH + 4)));

/** The keys of all texts that differ from this one only in case lie between these two. */
export function keyRange(text: string) {
  const letters = head(fold(lowerHead(text)));
  return [letters, `${letters}\x03`] as const;
}

/** Orders, byte by byte, as a dictionary does: by letters, then accents, then case. Plain lower case is its own key. */
export function sortKey(text: string) {
  const start = head(text);
  const lowered = lowerHead(text);
  const letters = head(fold(lowered));
  const accents = letters === lowered ? '' : lowered;
  if (lowered === start) return accents ? letters + LEVEL + accents : letters;
  const capitals = start.replace(/\P{Lu}+$/u, '').replace(/\P{Lu}/gu, '0');
  return letters + LEVEL + accents + LEVEL + capitals.replace(/\p{Lu}/gu, '1');
}

let accented: Map<string, string[]> | undefined;

/** By plain letter. Latin, Greek and Cyrillic letters with accents all lie below U+2000. */
function accentedLetters() {
  const letters = new Map<string, string[]>();
  for (let code = 0x80; code < 0x2000; code++) {
    const letter = String.fromCharCode(code);
    const plain = fold(letter);
    if (plain === letter || lower(letter) !== letter || !/^\p{L}$/u.test(plain)) continue;
    letters.set(plain, [...(letters.get(plain) ?? []), letter]);
  }
  return letters;
}

/** For each character of a word, the ways in which lower case writes it, with any accent or none. */
export function anyAccents(word: string) {
  accented ??= accentedLetters();
  return [...fold(word)].map((plain) => [plain, ...(accented?.get(plain) ?? [])]);
}

export const spell = <Name extends string>(name: Name, text: string) =>
  ({ [name]: text, [`${name}_lower`]: lower(text), [`${name}_key`]: sortKey(text) }) as Spelled<Name>;

/** The form in which reviews and decks compare tags. */
export const tagName = (tag: string) => lower(tag).trim();

/** One tag as `tagSet` holds it. JSON has no raw line break, so a search for this finds whole tags only. */
export const setMember = (tag: string) => `\n${JSON.stringify(tag)}\n`;

export const tagSet = (tags: string[]) => [...new Set(tags)].sort().map(setMember).join('');

export const spellTags = (tags: string[]) => ({
  ...spell('tags', tags.join(' ')),
  tags: JSON.stringify(tags),
  tags_set: tagSet(tags),
});
