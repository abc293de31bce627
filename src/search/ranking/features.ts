import { weightOf } from '../engines/contract.js';
import type { Query } from '../query.js';
import type { Term } from '../terms.js';
import type { Reading } from './reading.js';

export function describe(readings: Reading[], terms: Term[], _query: Query) {
  const total = weightOf(2 ** terms.length - 1, terms);
  const share = (mask: number) => weightOf(mask, terms) / total;
  return readings.map(({ sentences, context }) => {
    const page = sentences.reduce((mask, { found }) => mask | found, context);
    return sentences.map(({ found }, index) => ({
      sentence: share(found),
      near: share(found | (sentences[index - 1]?.found ?? 0) | (sentences[index + 1]?.found ?? 0)),
      page: share(page),
    }));
  });
}

export type Features = ReturnType<typeof describe>[number][number];
