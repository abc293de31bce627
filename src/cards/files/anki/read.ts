import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { decodeHTML } from 'entities';
import { asLembraError, LembraError } from '../../../platform/errors.js';
import { ankiKey } from '../identity.js';
import type { Incoming } from '../incoming.js';
import { ankiCalendar } from './calendar.js';
import { type CardRow, type Collection, type NoteType, withCollection } from './collection.js';
import { collectionConfig, readNoteData } from './extras.js';
import { historyReader } from './history.js';
import { openPackage } from './package.js';
import { hiddenBy, sideRenderer } from './sides.js';
import { withoutTags } from './template.js';

const DEFAULT_DECK = 1;
const SUSPENDED = -1;

/** Anki's own kind, or that of the add-on which came before it. */
const isOcclusion = ({ flds }: CardRow, { fields }: NoteType) =>
  flds.includes('::image-occlusion:') || fields.includes('Question Mask');

/** A report names a card by the first text of its note, by which Anki's browser finds it. */
function labelOf({ id, flds }: CardRow) {
  for (const field of flds.split('\x1f')) {
    const text = withoutTags(field.replace(/<br|<\/div/g, ' $&')).trim();
    if (text) return decodeHTML(text.slice(0, 1000));
  }
  return `card ${id}`;
}

function fieldsOf(card: CardRow, type: NoteType, template: string, deck: string) {
  const values = card.flds.split('\x1f');
  const special = {
    Tags: card.tags.trim(),
    Type: type.name,
    Card: template,
    Deck: deck,
    Subdeck: deck.split('::').at(-1) ?? '',
  };
  return new Map([...Object.entries(special), ...type.fields.map((name, at) => [name, values[at] ?? ''] as const)]);
}

function readCards({ cards, noteTypes, decks, logOf, ...collection }: Collection, incoming: Incoming) {
  const config = collectionConfig.parse(collection.config);
  const calendar = ankiCalendar(collection.createdSeconds, config);
  const historyOf = historyReader(incoming.reading, calendar, (config.schedVer ?? 1) === 1);
  const render = sideRenderer(incoming);
  const hidden = new Map([...noteTypes.values()].map((type) => [type, hiddenBy(type.css)]));
  for (const deck of config.lembra?.decks ?? []) incoming.addDeck(deck);

  function contentOf(card: CardRow) {
    const type = noteTypes.get(card.mid);
    const template = type?.templates[type.cloze ? 0 : card.ord];
    if (!type || !template) return 'broken_card';
    if (isOcclusion(card, type)) return 'image_occlusion';
    const deck = decks.get(card.deck) ?? '';
    const note = { fields: fieldsOf(card, type, template.name, deck), number: card.ord + 1 };
    const sides = render(template, note, hidden.get(type));
    if (typeof sides === 'string') return sides;
    const deckTags = card.deck === DEFAULT_DECK ? [] : incoming.deckTags(deck);
    return {
      ...sides,
      cardType: type.cloze ? 'cloze' : 'basic',
      tags: [...deckTags, ...card.tags.split(/\s+/).filter(Boolean)],
    };
  }

  for (const card of cards) {
    const label = labelOf(card);
    const own = readNoteData(card.noteData).lembra;
    const found = own ? { ...own, losses: [] } : contentOf(card);
    if (typeof found === 'string') {
      incoming.leaveOut(found, label);
      continue;
    }
    const { losses, ...content } = found;
    const { estimated, ...history } = historyOf(card, logOf(card.id));
    const identity = {
      importKey: ankiKey(card.guid || String(card.id), card.ord),
      createdAt: Math.max(0, Math.min(card.id, incoming.reading.now)),
    };
    if (!incoming.add({ ...content, ...history, ...identity, suspended: card.queue === SUSPENDED }, label)) continue;
    for (const code of losses) incoming.losses.add(code, label);
    if (estimated) incoming.losses.add('history', label);
    if (card.flags & 0b111) incoming.losses.add('flag', label);
  }
}

export async function readAnki(archive: Uint8Array, incoming: Incoming) {
  try {
    const { collection, media } = openPackage(archive);
    const path = join(incoming.reading.folder, 'collection');
    writeFileSync(path, collection());
    for await (const { name, bytes, type } of media()) incoming.addMedia(name, bytes, type);
    withCollection(path, (opened) => readCards(opened, incoming));
  } catch (cause) {
    const error = asLembraError(cause);
    if (error.code !== 'server_error' || (cause as NodeJS.ErrnoException).syscall) throw error;
    throw new LembraError('damaged_file', 'This Anki package is damaged. Export it from Anki again.', { cause });
  }
}
