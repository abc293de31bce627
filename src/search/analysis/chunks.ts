import { digestOf } from './digest.js';
import { CHUNKS_KEY, emphasisKey, pairKeys, spellingKey } from './keys.js';
import { sentences } from './sentences.js';
import { type Span, tokenize } from './tokens.js';

const CHUNK_LENGTH = 600;

export interface Chunk {
  /** 0 in an item. */
  page: number;
  start: number;
  /** Equal for chunks of the same text. */
  digest: number;
  /** Distinct, and parted by spaces. */
  keys: string;
}

export interface PartText {
  title: string;
  pages: { number: number; text: string; heading: string | null }[];
}

export interface AnalysedPart {
  chunks: Chunk[];
  /** JSON: how many of the chunks have each key of the statistics. */
  tally: string;
}

/** Whole sentences, as many as fit. */
function chunkSpans(text: string) {
  const spans: Span[] = [];
  for (const sentence of sentences(text)) {
    const open = spans.at(-1);
    if (open && sentence.end - open.start <= CHUNK_LENGTH) open.end = sentence.end;
    else spans.push(sentence);
  }
  return spans;
}

function analysePart({ title, pages }: PartText): AnalysedPart {
  const chunks: Chunk[] = [];
  const counts = new Map<string, number>();
  const spellings = new Map<string, number>();
  const count = (tally: Map<string, number>, key: string) => tally.set(key, (tally.get(key) ?? 0) + 1);
  for (const { number, text, heading } of pages) {
    const context = tokenize(`${title}\n${heading ?? ''}`.slice(0, CHUNK_LENGTH)).filter(({ word }) => !word.stop);
    for (const { start, end } of chunkSpans(text)) {
      const tokens = tokenize(text, start, end);
      if (!tokens.length) continue;
      const terms = new Set(pairKeys(tokens));
      const emphasised = new Set<string>();
      for (const { word, joined } of [...tokens, ...context]) {
        if (joined) terms.add(joined.term);
        if (!terms.has(word.term)) terms.add(word.term);
        else if (!word.stop) emphasised.add(word.term);
        if (!word.stop && word.form.length > 1) count(spellings, word.form);
      }
      for (const term of emphasised) terms.add(emphasisKey(term));
      for (const term of terms) count(counts, term);
      const digest = digestOf(text, start, end);
      chunks.push({ page: number, start, digest, keys: [...terms].join(' ') });
    }
  }
  const entries = [`"${CHUNKS_KEY}":${chunks.length}`];
  for (const [term, chunkCount] of counts) entries.push(`"${term}":${chunkCount}`);
  for (const [form, uses] of spellings) entries.push(`"${spellingKey(form)}":${uses}`);
  return { chunks, tally: `{${entries.join(',')}}` };
}

/** Pure, so that it can run in a thread. */
export const analyseParts = (parts: PartText[]) => parts.map(analysePart);
