import { escapeText } from 'entities';
import { decode } from '../../../platform/decode.js';
import { LembraError } from '../../../platform/errors.js';
import { fileTooLarge } from '../../../platform/files/save.js';
import { MAX_TEXT_BYTES } from '../../../platform/limits.js';
import { clozeNumbers } from '../anki/cloze.js';
import { sideRenderer } from '../anki/sides.js';
import { carriedSchedule } from '../carried-schedule.js';
import { ankiKey, textKey } from '../identity.js';
import type { Incoming } from '../incoming.js';
import { readFlag, readInstant, readNumber, tagReader } from './cells.js';
import { type Entry, readTable } from './table.js';

const NOT_A_TABLE = /^\s*(%PDF-|<!doctype|<html|<\?xml|\{\\rtf|\[?\s*\{\s*")/i;

/** A stray control character does not make a file binary. */
const isBinary = (sample: string) => (sample.match(/[^\P{Cc}\t\n\r]/gu)?.length ?? 0) > 4 + sample.length / 20;

const HTML = /<(br|img|div)\b[^<>]*>|<\/(b|i|u|span|font)>|&nbsp;|\[sound:/i;
/** Anki's stock note type, whose optional kind needs a third field. */
const REVERSED = /\((and reversed card|e cartão invertido)\)/i;

const BASIC = { question: '{{Front}}', answer: '{{Back}}' };
const CLOZE = { question: '{{cloze:Front}}', answer: '{{cloze:Front}}<p>{{Back}}</p>' };

function scheduleOf({ state = '', ...entry }: Entry) {
  const number = (column: keyof typeof entry) => readNumber(String(entry[column] ?? ''));
  return carriedSchedule.safeParse({
    state: state.toLowerCase() || 'new',
    dueAt: readInstant(entry.due ?? ''),
    step: number('step'),
    reps: number('reps'),
    lapses: number('lapses'),
    stability: number('stability'),
    difficulty: number('difficulty'),
    lastReviewedAt: readInstant(entry.last_reviewed ?? ''),
    scheduledDays: number('scheduled_days'),
  }).data;
}

export function readCsv(bytes: Uint8Array, incoming: Incoming) {
  if (bytes.length > MAX_TEXT_BYTES) throw fileTooLarge(MAX_TEXT_BYTES);
  const text = decode(bytes);
  const sample = text.slice(0, 4096);
  if (NOT_A_TABLE.test(sample) || isBinary(sample)) {
    throw new LembraError(
      'unknown_format',
      'This is no file of cards. Give an Anki package (.apkg), or a CSV or TSV file.',
    );
  }
  const { entries, directives, hasHeader } = readTable(text, incoming.losses);
  const statedHtml = directives.get('html')?.toLowerCase().startsWith('true');
  const readTags = tagReader(entries.map(({ tags = '' }) => tags));
  const commonTags = directives.get('tags')?.split(/\s+/).filter(Boolean) ?? [];
  const render = sideRenderer(incoming);
  const copies = new Map<string, number>();

  /** The cards of a row, by their ordinals in Anki. A row that Lembra exported is one card, as it stands. */
  function cardsOf({ front = '', back = '', state, type, notetype = directives.get('notetype') ?? '' }: Entry) {
    const isHtml = statedHtml ?? (!hasHeader && HTML.test(front + back));
    const asHtml = (cell: string) => (isHtml ? cell : escapeText(cell)).replace(/\r?\n/g, '<br>');
    const rendered = (template: typeof BASIC, sides: string[], number = 1) =>
      render(template, {
        fields: new Map(['Front', 'Back'].map((name, at) => [name, asHtml(sides[at] ?? '')])),
        number,
      });
    const numbers = state === undefined ? clozeNumbers(front) : [];
    if (numbers.length)
      return numbers.map((number) => ({
        ordinal: number - 1,
        type: 'cloze',
        sides: rendered(CLOZE, [front, back], number),
      }));
    return [[front, back], ...(REVERSED.test(notetype) ? [[back, front]] : [])].map(
      ([frontText = '', backText = ''], ordinal) => ({
        ordinal,
        type,
        sides: isHtml ? rendered(BASIC, [frontText, backText]) : { frontText, backText, losses: [] },
      }),
    );
  }

  /** Lembra's own export may hold twins, each with its schedule. In any other file a repeated row is a slip. */
  function identify({ guid, state }: Entry, ordinal: number, front: string, back: string) {
    if (guid) return { importKey: ankiKey(guid, ordinal) };
    const key = textKey(front, back);
    const copy = copies.get(key) ?? 0;
    if (state !== undefined) copies.set(key, copy + 1);
    return { importKey: `${key}:${copy}`, copy };
  }

  for (const entry of entries) {
    const label = `line ${entry.line}`;
    const schedule = scheduleOf(entry);
    const tags = [
      ...incoming.deckTags(entry.deck || directives.get('deck') || ''),
      ...commonTags,
      ...readTags(entry.tags ?? ''),
    ];
    for (const { ordinal, type, sides } of cardsOf(entry)) {
      if (typeof sides === 'string') {
        incoming.leaveOut(sides, label);
        continue;
      }
      const { frontText, backText, losses } = sides;
      const content = {
        frontText,
        backText,
        tags,
        cardType: type,
        suspended: readFlag(entry.suspended ?? ''),
        schedule,
      };
      if (!incoming.add({ ...content, ...identify(entry, ordinal, frontText, backText) }, label)) continue;
      for (const code of losses) incoming.losses.add(code, label);
      if (!schedule) incoming.losses.add('bad_value', label);
    }
  }
}
