import { CHUNKS_KEY, emphasisKey, pairKeys, spellingKey } from './analysis/keys.js';
import { stem } from './analysis/stem.js';
import type { Word } from './analysis/word.js';
import type { SearchServices } from './engine.js';
import { type Filter, isNarrowed, type Probe } from './engines/contract.js';
import type { Keyword, Query } from './query.js';
import { neighbours, repairable } from './spelling.js';
import { type Counts, completions, readCounts } from './statistics.js';

/** Sets of terms are bit masks. */
const MOST_TERMS = 30;
const MOST_PROBES = 16;
const MOST_REPAIRED_WORDS = 4;
const MOST_REPAIRS = 3;
const MOST_COMPLETIONS = 10;
const REPAIRED_WEIGHT = 0.8;
const EMPHASIS = { mostTerms: 2, weight: 0.25 };
/** A candidate gains more by a word that texts dwell on, by a name, and by a word in quotation marks. */
const PULL = { topicalityPower: 0.3, name: 1.2, quoted: 2 };

/** A word of the query, as the library knows it. One that it does not know has no keys. */
export interface Term extends Probe, Keyword {
  /** How often a chunk that has it has it again: a subject is repeated, and a word of passing use is not. */
  topicality: number;
  /** The spellings that it is taken to be a typo of. */
  repairs?: string[];
  unfinished: boolean;
}

const idf = (frequency: number, chunks: number) =>
  Math.log(1 + Math.max(0.5, chunks - frequency + 0.5) / (frequency + 0.5));

function probe(keys: string[], counts: Counts): Probe {
  const known = [...new Set(keys)].filter((key) => counts.has(key));
  const frequency = known.reduce((sum, key) => sum + (counts.get(key) ?? 0), 0);
  return { keys: known, frequency, weight: idf(Math.max(1, frequency), counts.get(CHUNKS_KEY) ?? 0) };
}

const mayBeTypo = ({ word, joined, stress }: Keyword) => !joined && stress === 1 && repairable(word.form);

/**
 * Gives each unknown word its commonest neighbours in the owner's library. Under a filter all of them are kept, and
 * ranking accepts only their very spellings: so no result depends on what is written outside the caller's scope.
 */
async function repair({ db }: SearchServices, filter: Filter, terms: Term[], counts: Counts) {
  const { ownerId } = filter;
  const unknown = terms.filter((term) => !term.keys.length && mayBeTypo(term));
  const options = unknown.slice(0, MOST_REPAIRED_WORDS).map((term) => ({ term, forms: neighbours(term.word.form) }));
  if (!options.length) return;
  const spelt = await readCounts(
    db,
    ownerId,
    options.flatMap(({ forms }) => forms.map(spellingKey)),
  );
  if (!spelt.size) return;
  const uses = (form: string) => spelt.get(spellingKey(form)) ?? 0;
  for (const { term, forms } of options) {
    const known = forms.filter(uses).sort((a, b) => uses(b) - uses(a));
    term.repairs = isNarrowed(filter) ? known : known.slice(0, MOST_REPAIRS);
  }
  const stems = await readCounts(
    db,
    ownerId,
    options.flatMap(({ term }) => term.repairs?.map(stem) ?? []),
  );
  for (const { term } of options) {
    const repaired = probe(term.repairs?.map(stem) ?? [], new Map([...counts, ...stems]));
    Object.assign(term, repaired, { weight: REPAIRED_WEIGHT * repaired.weight });
  }
}

function probesOf(terms: Term[], pairs: Probe[], query: Query): Probe[] {
  const quoted = new Set(query.phrases.flat().map(({ word }) => word.term));
  const known = terms.filter(({ keys }) => keys.length);
  const probes = known.map(({ keys, frequency, weight, word, topicality, name }) => ({
    keys,
    frequency,
    weight:
      weight * topicality ** PULL.topicalityPower * (name ? PULL.name : 1) * (quoted.has(word.term) ? PULL.quoted : 1),
  }));
  // Hundreds of chunks may have both of two words. Those that dwell on them come first.
  const emphases = (known.length > EMPHASIS.mostTerms ? [] : probes).map(({ keys, frequency, weight }) => ({
    keys: keys.slice(0, 1).map(emphasisKey),
    frequency: frequency * EMPHASIS.weight,
    weight: weight * EMPHASIS.weight,
  }));
  return [...probes, ...emphases, ...pairs.filter(({ keys }) => keys.length)]
    .sort((a, b) => a.frequency - b.frequency)
    .slice(0, MOST_PROBES);
}

/** Looks the query's words up: the terms to rank by, in the query's order, and the probes to find candidates by. */
export async function resolveTerms(services: SearchServices, filter: Filter, query: Query) {
  const { db, engine } = services;
  const { keywords, unfinished, tokens, phrases } = query;
  const completed = unfinished ? await completions(db, filter.ownerId, unfinished.form, MOST_COMPLETIONS) : [];
  // Someone who types only "who" or "para" may well mean "WHO" or "Pará".
  const keysOf = (word: Word) => [
    word.term,
    ...(word.stop ? [stem(word.form)] : []),
    ...(word.term === unfinished?.term ? completed.map(stem) : []),
  ];
  const pairs = [...new Set((keywords.every(({ word }) => word.stop) ? [tokens] : phrases).flatMap(pairKeys))];
  const keys = keywords.flatMap(({ word }) => keysOf(word));
  // Whether a word is repaired must not tell whether it occurs outside the scope.
  const doubtful = isNarrowed(filter) ? keywords.filter(mayBeTypo).map(({ word }) => word.term) : [];
  const [counts, present] = await Promise.all([
    readCounts(db, filter.ownerId, [CHUNKS_KEY, ...keys, ...keys.map(emphasisKey), ...pairs]),
    doubtful.length ? engine.occurring(filter, doubtful) : doubtful,
  ]);
  for (const key of doubtful) if (!present.includes(key)) counts.delete(key);

  const all = keywords.map(
    (keyword): Term => ({
      ...keyword,
      ...probe(keysOf(keyword.word), counts),
      topicality:
        ((counts.get(emphasisKey(keyword.word.term)) ?? 0) + 0.3) / ((counts.get(keyword.word.term) ?? 0) + 2),
      unfinished: keyword.word.term === unfinished?.term,
    }),
  );
  await repair(services, filter, all, counts);
  for (const term of all) term.weight *= term.stress;
  const rarity = ({ frequency }: Term) => frequency || Number.MAX_SAFE_INTEGER;
  const terms = all
    .filter(({ keys, joined }) => keys.length || !joined)
    .sort((a, b) => rarity(a) - rarity(b))
    .slice(0, MOST_TERMS)
    .sort((a, b) => a.position - b.position);
  return {
    terms,
    probes: probesOf(
      terms,
      pairs.map((key) => probe([key], counts)),
      query,
    ),
  };
}
