import type { Cue } from '../../library/page.js';
import { sentences } from '../analysis/sentences.js';
import { type Span, type Token, tokenize } from '../analysis/tokens.js';
import type { Sheet } from '../sheets.js';
import type { Match, Matcher } from './matcher.js';

/** A matching token, by its place among the sheet's tokens. */
export interface Occurrence extends Match {
  at: number;
}

export interface Sentence extends Span, Match {
  /** Its tokens are those from `first` up to `last`, which is not one of them. */
  first: number;
  last: number;
  occurrences: Occurrence[];
  /** In proportion to the chance that it holds the answer. */
  odds: number;
  /** Where a phrase of the query stands that starts in it. */
  phrase?: Span;
}

/** A sheet, cut into sentences and matched against the query. */
export interface Reading {
  sheet: Sheet;
  tokens: Token[];
  sentences: Sentence[];
  /** The terms in the memory's title and the page's heading. */
  context: number;
}

export function read(sheet: Sheet, match: Matcher): Reading {
  const { text, start, end, memory, page, item } = sheet;
  const tokens = tokenize(text, start, end);
  const cues: Cue[] = !item && page?.cues ? JSON.parse(page.cues) : [];
  let at = 0;
  const matched = sentences(
    text,
    start,
    end,
    cues.map(([offset]) => offset),
  ).map((span) => {
    const sentence: Sentence = {
      start: span.start,
      end: span.end,
      first: at,
      last: at,
      exact: 0,
      found: 0,
      alike: 0,
      kin: 0,
      occurrences: [],
      odds: 0,
      phrase: undefined,
    };
    for (let token = tokens[at]; token && token.start < span.end; token = tokens[++at]) {
      note(sentence, at, match(token));
      note(sentence, at, match(token.joined));
    }
    sentence.last = at;
    return sentence;
  });
  const above = item ? [] : tokenize(`${memory.title}\n${page?.heading ?? ''}`);
  const context = above.reduce(
    (mask, token) => mask | (match(token)?.found ?? 0) | (match(token.joined)?.found ?? 0),
    0,
  );
  return { sheet, tokens, sentences: matched, context };
}

function note(sentence: Sentence, at: number, match: Match | null) {
  if (!match) return;
  const { exact, found, alike, kin } = match;
  sentence.occurrences.push({ at, exact, found, alike, kin });
  sentence.exact |= exact;
  sentence.found |= found;
  sentence.alike |= alike;
  sentence.kin |= kin;
}
