const WORD = /\p{L}+(?:-\p{L}+)*/gu;
const UNSPACED = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\u3000-\u303f\u30fc\uff00-\uffef]/u;
const PRONOUN = /^(se|me|te|nos|lhes?|l?[oa]s?)$/;
/** Endings by which a Portuguese verb is known before its pronoun: `baseando-se`, `fazê-lo`, but not `tabe-la`. */
const VERB_BEFORE = { l: /\p{L}[áêíô]$/u, other: /\p{L}{2}(ndo|[aei]r|[ae]m|ou|[ei]u|r[áã]o?|va|z)$/u };
/** Words in their own right that far more often are the last syllables of another. */
const SUFFIX = /^(mente|ments?|able|less|ness|ships?|ally|ward|wise|ages?|ções|ção|idades?|dores|rias?)$/;
const OPENS_COMPOUNDS = /^(fine|hand|user|high|low|long|short|open|third|large|small|guarda|quinta|sexta)$/;
const PREFIX = /^(non|self|well|cross|half|pré|pós|pró|recém|vice|além)$/;

/** Joins two lines of a paragraph, given the end of one and the start of the next. */
type LineJoiner = (before: string, after: string) => { drop: number; glue: string };

/** Whether a hyphen at a line's end is part of the word is learnt from how the rest of the document spells. */
export function lineJoiner(lines: string[]): LineJoiner {
  const counts = vocabulary(lines);
  const seen = (word: string) => counts.get(word) ?? 0;
  const breaks = lines.flatMap((line, i) =>
    /\p{L}-$/u.test(line.slice(-2)) ? [halves(line, lines[i + 1] ?? '')] : [],
  );
  const plain = breaks.filter(({ head, tail }) => seen(head + tail)).length;
  const compound = breaks.filter(({ head, tail }) => seen(`${head}-${tail}`)).length;
  // Word processors, as most people leave them, break lines only at hyphens that were typed.
  const hyphenates = plain > compound / 2;

  function keepsHyphen(before: string, after: string) {
    const { head, tail } = halves(before, after);
    if (!head || !tail) return true;
    const [joined, hyphenated] = [seen(head + tail), seen(`${head}-${tail}`)];
    if (joined || hyphenated) return hyphenated > joined;
    if (/\p{Ll}-$/u.test(before) !== /^\p{Ll}/u.test(after)) return true;
    if (PRONOUN.test(tail)) {
      if (VERB_BEFORE[/^l[oa]/.test(tail) ? 'l' : 'other'].test(head)) return true;
      if (tail.startsWith('lhe') && head.length > 5) return true;
      if (tail === 'se' && /^[a-zç]{3,}[ae]$/.test(head)) return true;
    }
    if (/(?:https?:|www\.)\S*$/.test(before) || (PREFIX.test(head) && (seen(tail) || head !== 'pró'))) return true;
    if (!hyphenates) return Boolean(seen(head) && seen(tail)) || compound > 1;
    const inChain = /-\p{L}+-$/u.test(before) || /^\p{L}+-\p{L}/u.test(after);
    if (
      (inChain && seen(head) && tail.length > 2 && head.length > 2) ||
      (OPENS_COMPOUNDS.test(head) && tail.length > 5)
    )
      return true;
    if (inChain && seen(head) && seen(tail)) return true;
    return head.length > 3 && tail.length > 3 && !SUFFIX.test(tail) && seen(head) > 0 && seen(tail) > 0;
  }

  return (line, after) => {
    const before = line.slice(-80);
    if (/[\p{L}\p{N}][-‐]$/u.test(before)) {
      // Portuguese repeats a true hyphen at the start of the next line.
      if (/^-\p{L}/u.test(after)) return { drop: 1, glue: '' };
      if (/^(and|e) /.test(after)) return { drop: 0, glue: ' ' };
      return { drop: keepsHyphen(`${before.slice(0, -1)}-`, after) ? 0 : 1, glue: '' };
    }
    const unbroken = /\S[—–]$|https?:\S*[/_=]$/.test(before) && /^[\p{L}\p{N}/]/u.test(after);
    // A soft hyphen does not come through, but the two halves that it leaves are no words.
    const tail = firstWord(after);
    const head = tail && !seen(tail) && halves(`${before}-`, after).head;
    const softly = head && !seen(head) && seen(head + tail);
    return { drop: 0, glue: joinsUnspaced(before, after) || unbroken || softly ? '' : ' ' };
  };
}

/** Chinese and Japanese put no space between words, nor where a line wraps. */
export const joinsUnspaced = (before: string, after: string) =>
  UNSPACED.test(before.at(-1) ?? '') && UNSPACED.test(after[0] ?? '');

function halves(before: string, after: string) {
  const head = /(?<!\p{L})(\p{L}+)-$/u.exec(before.slice(-40))?.[1] ?? '';
  return { head: head.toLowerCase(), tail: firstWord(after) };
}

const firstWord = (line: string) => /^\p{L}+/u.exec(line)?.[0].toLowerCase() ?? '';

/** Counts words and hyphenated pairs. Those at the ends of lines may be halves, and are left out. */
function vocabulary(lines: string[]) {
  const counts = new Map<string, number>();
  const count = (word: string) => counts.set(word, (counts.get(word) ?? 0) + 1);
  let open = false;
  for (const line of lines) {
    const words = line.toLowerCase().match(WORD) ?? [];
    const continued = open && /^\p{Ll}/u.test(line);
    open = /[\p{L}‐-]/u.test(line.at(-1) ?? '');
    for (const word of words.slice(continued ? 1 : 0, open ? -1 : undefined)) {
      if (!word.includes('-')) count(word);
      else {
        word.split('-').forEach((part, i, parts) => {
          count(part);
          if (i) count(`${parts[i - 1]}-${part}`);
        });
      }
    }
  }
  return counts;
}

/** The lines of one paragraph as one line. */
export function joinLines(lines: string[], joiner: LineJoiner): string {
  return lines
    .map((line, i) => {
      const next = lines[i + 1];
      if (next === undefined) return line;
      const { drop, glue } = joiner(line, next);
      return line.slice(0, line.length - drop) + glue;
    })
    .join('');
}
