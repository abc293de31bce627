import { createWriteStream } from 'node:fs';
import { pipeline } from 'node:stream/promises';
import { stringify } from 'csv-stringify/sync';
import { isoOrNull } from '../../../platform/clock.js';
import type { Card } from '../../card.js';
import { readBatches, type Writing } from '../parcel.js';
import { guarded, writeTags } from './cells.js';
import { SCHEDULE_COLUMNS } from './columns.js';

const COLUMNS = ['front', 'back', 'tags', 'type', 'suspended', ...SCHEDULE_COLUMNS] as const;

const recordOf = ({ schedule, ...card }: Card): Record<(typeof COLUMNS)[number], string | number | null> => ({
  ...schedule,
  front: guarded(card.frontText),
  back: guarded(card.backText),
  tags: guarded(writeTags(card.tags)),
  type: guarded(card.cardType),
  suspended: String(card.suspended),
  due: isoOrNull(schedule.dueAt),
  last_reviewed: isoOrNull(schedule.lastReviewedAt),
  scheduled_days: schedule.scheduledDays,
});

export function writeCsv({ format, folder, path }: Writing) {
  // Whatever could be a separator is quoted: a spreadsheet may split at another one than ours, and find a formula.
  const options = {
    delimiter: format === 'tsv' ? '\t' : ',',
    record_delimiter: '\r\n',
    quoted_match: /[,;\t\r\n]/,
    columns: COLUMNS,
  };
  return pipeline(async function* () {
    // Without the byte order mark, Excel takes UTF-8 for the local code page.
    yield stringify([], { ...options, header: true, bom: true });
    for await (const cards of readBatches<Card>(folder)) yield stringify(cards.map(recordOf), options);
  }, createWriteStream(path));
}
