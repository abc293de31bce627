import { createHash } from 'node:crypto';
import { appendFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { iso } from '../../platform/clock.js';
import { LembraError } from '../../platform/errors.js';
import { clip } from '../../platform/text.js';
import type { WholeCard } from '../bulk.js';
import { MAX_NAME_LENGTH, MAX_TAGS, MAX_TEXT_LENGTH, newCard } from '../card.js';
import { NEW_SCHEDULE, type SchedulerSettings } from '../schedule.js';
import { type LossCode, Losses } from './losses.js';
import { batchFile, batchLine, type DeckFilter, linkedHashes, type MediaFile, mediaLink } from './parcel.js';

const MOST_CARDS = 1_000_000;
const MOST_DECKS = 5000;
const BATCH_CARDS = 250;
const BATCH_CHARACTERS = 1_000_000;

export interface Reading {
  path: string;
  name: string;
  /** Where the parcel goes. */
  folder: string;
  now: number;
  settings: SchedulerSettings;
}

/** `copy` is set on a card known by its text alone: how many with the same text come before it. */
export type IncomingCard = WholeCard & { copy?: number };

export type Draft = Pick<IncomingCard, 'frontText' | 'backText' | 'tags' | 'importKey' | 'copy'> &
  Partial<Pick<WholeCard, 'cardType' | 'suspended' | 'schedule' | 'events'>> & { createdAt?: number };

export const sha256 = (content: string | Uint8Array) => createHash('sha256').update(content).digest('hex');

const withoutNul = (text: string) => text.replaceAll('\0', '');
const shortName = (name: string) => clip(withoutNul(name), MAX_NAME_LENGTH).toWellFormed();
const tooMany = (what: string, most: number) =>
  new LembraError('too_large', `The file has more than ${most.toLocaleString('en')} ${what}. Split it into parts.`);

/** Gathers what a reader finds in a file into a parcel. */
export class Incoming {
  readonly losses = new Losses();
  readonly #decks = new Map<string, DeckFilter>();
  /** By name. Null for a file that cards cannot show. */
  readonly #media = new Map<string, MediaFile | null>();
  readonly #lostMedia = new Set<string>();
  readonly #linked = new Set<string>();
  #batch: IncomingCard[] = [];
  #characters = 0;
  #kept = 0;
  #leftOut = 0;

  constructor(readonly reading: Reading) {
    writeFileSync(batchFile(reading.folder), '');
  }

  /** `label` names the card in a report. Gives whether the card was kept. */
  add({ schedule = NEW_SCHEDULE, events = [], createdAt, importKey, copy, ...content }: Draft, label: string) {
    const [frontText, backText] = [withoutNul(content.frontText), withoutNul(content.backText)];
    if (!frontText.trim()) return this.leaveOut('empty_front', label);
    if (Math.max(frontText.length, backText.length) > MAX_TEXT_LENGTH) return this.leaveOut('too_long', label);
    if (++this.#kept > MOST_CARDS) throw tooMany('cards', MOST_CARDS);
    const given = [...new Set(content.tags.map(withoutNul))];
    const tags = given.filter((tag) => tag.length <= MAX_NAME_LENGTH).slice(0, MAX_TAGS);
    if (tags.length < given.length) this.losses.add('tags', label);

    const { now, name } = this.reading;
    const cardType = shortName(content.cardType ?? '');
    const provenance = { label: shortName(name), importedAt: iso(now), createdAt: iso(createdAt ?? now) };
    const card = newCard({ ...content, frontText, backText, cardType, tags }, now, provenance);
    for (const hash of linkedHashes(frontText + backText)) this.#linked.add(hash);
    this.#batch.push({ ...card, schedule, events, importKey, copy });
    this.#characters += frontText.length + backText.length + 100 * events.length;
    if (this.#batch.length === BATCH_CARDS || this.#characters > BATCH_CHARACTERS) this.#flush();
    return true;
  }

  leaveOut(code: LossCode, label: string) {
    this.#leftOut++;
    this.losses.add(code, label);
    return false;
  }

  addDeck({ name, tags }: DeckFilter) {
    const deck = { name: shortName(name).trim(), tags: tags.map((tag) => shortName(tag).trim()).filter(Boolean) };
    if (deck.name) this.#decks.set(JSON.stringify(deck), { ...deck, tags: deck.tags.slice(0, MAX_TAGS) });
    if (this.#decks.size > MOST_DECKS) throw tooMany('decks', MOST_DECKS);
  }

  /** A deck here is a tag filter, so a card of `A::B` gets the tags `A` and `A::B`, and each of them a deck. */
  deckTags(path: string) {
    const names = shortName(path)
      .split('::')
      .map((name) => name.trim())
      .filter(Boolean);
    const tags = names.map((_, depth) => names.slice(0, depth + 1).join('::'));
    for (const tag of tags) this.addDeck({ name: tag, tags: [tag] });
    return tags;
  }

  /** With no `mediaType`, the file is of a kind that cards cannot show. */
  addMedia(name: string, bytes: Uint8Array, mediaType?: string) {
    const file = mediaType
      ? { hash: sha256(bytes), name: shortName(name), media_type: mediaType, size: bytes.length }
      : null;
    if (file) writeFileSync(join(this.reading.folder, file.hash), bytes);
    this.#media.set(name.normalize('NFC'), file);
  }

  /** The link to the file that has one of these names, which are spellings of the same. */
  linkTo(...names: [string, ...string[]]) {
    const found = names.map((name) => this.#media.get(name.normalize('NFC'))).find((file) => file !== undefined);
    if (found) return mediaLink(found.hash);
    if (!this.#lostMedia.has(names[0]))
      this.losses.add(found === null ? 'unsupported_media' : 'missing_media', names[0]);
    this.#lostMedia.add(names[0]);
    return undefined;
  }

  finish() {
    this.#flush();
    if (!this.#kept && !this.#leftOut) throw new LembraError('empty_source', 'The file has no cards.');
    const media = [...this.#media.values()].flatMap((file) => (file && this.#linked.delete(file.hash) ? file : []));
    return { leftOut: this.#leftOut, losses: this.losses.list(), decks: [...this.#decks.values()], media };
  }

  #flush() {
    if (this.#batch.length) appendFileSync(batchFile(this.reading.folder), batchLine(this.#batch));
    this.#batch = [];
    this.#characters = 0;
  }
}
