import { iso } from '../platform/clock.js';
import { LembraError } from '../platform/errors.js';
import { nextId } from './ids.js';
import { NEW_SCHEDULE, type Schedule } from './schedule.js';

export const MAX_TEXT_LENGTH = 500_000;
/** Of a tag, a card type, a deck's name or a workspace's. */
export const MAX_NAME_LENGTH = 500;
export const MAX_TAGS = 200;

/** Where a card came from, as its `metadata` column shows it. */
interface Provenance {
  label: string | null;
  author: string | null;
  comment: string | null;
  createdAt: string | null;
  importedAt: string | null;
  importId: string | null;
}

/** The passage or item that a card cites. An item has no revision, and may have no page. */
export interface Source {
  ref: string;
  memoryId: string;
  revision: number | null;
  page: number | null;
}

/** What a person or an assistant may write. */
export interface Content {
  frontText: string;
  backText: string;
  cardType: string;
  tags: string[];
  suspended: boolean;
  source: Source | null;
}

export interface Card extends Content {
  id: string;
  schedule: Schedule;
  metadata: { version: 1; source: Provenance };
  importKey: string | null;
  createdAt: number;
  updatedAt: number;
}

const invalid = (message: string) => new LembraError('invalid_argument', message);

/** Neither database can keep a NUL or half of a surrogate pair. */
export function storable(what: string, text: string, most: number) {
  if (text.length > most) throw invalid(`${what} has ${text.length} characters, and may have at most ${most}.`);
  if (text.includes('\0')) throw invalid(`${what} holds a NUL character. Remove it.`);
  return text.toWellFormed();
}

export function filled(what: string, text: string, most = MAX_NAME_LENGTH) {
  if (!text.trim()) throw invalid(`${what} is blank. Give it some text.`);
  return storable(what, text.trim(), most);
}

export function distinctTags(tags: string[]) {
  const distinct = [...new Set(tags.map((tag) => storable('A tag', tag, MAX_NAME_LENGTH)))];
  if (distinct.length <= MAX_TAGS) return distinct;
  throw invalid(`There are ${distinct.length} tags, and there may be at most ${MAX_TAGS}.`);
}

/** The card with a change made to it, trimmed and checked. Its schedule stays as it is. */
export function edited(card: Card, change: Partial<Content>, now: number): Card {
  return {
    ...card,
    frontText: filled('The front of a card', change.frontText ?? card.frontText, MAX_TEXT_LENGTH),
    backText: storable('The back of a card', (change.backText ?? card.backText).trim(), MAX_TEXT_LENGTH),
    cardType: storable('The type of a card', (change.cardType ?? card.cardType).trim(), MAX_NAME_LENGTH) || 'basic',
    tags: change.tags ? distinctTags(change.tags) : card.tags,
    suspended: change.suspended ?? card.suspended,
    source: change.source === undefined ? card.source : change.source,
    updatedAt: now,
  };
}

/** A card that has never been reviewed. Throws `invalid_argument` for content that cannot be kept. */
export function newCard(content: Partial<Content>, now: number, provenance: Partial<Provenance> = {}): Card {
  const unknown = { label: null, author: null, comment: null, createdAt: iso(now), importedAt: null, importId: null };
  const blank: Card = {
    id: nextId(),
    frontText: '',
    backText: '',
    cardType: '',
    tags: [],
    suspended: false,
    source: null,
    schedule: NEW_SCHEDULE,
    metadata: { version: 1, source: { ...unknown, ...provenance } },
    importKey: null,
    createdAt: now,
    updatedAt: now,
  };
  return edited(blank, content, now);
}

export const noSuchCard = () =>
  new LembraError('not_found', 'No such card in this workspace. It may have been deleted: ask for the next card.');
