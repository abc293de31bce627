import { decodeHTMLStrict } from 'entities';
import type { Cue, Page } from '../../../src/library/page.js';
import { clean, oneLine } from '../clean.js';
import type { Extraction, TextSource } from '../extraction.js';
import { sectionEnd } from '../sections.js';

const TIME = String.raw`((?:\d+:)?\d\d?:\d\d?(?:[.,]\d+)?)`;
/** A number that follows a cue's words directly, and has a blank line after it, is the last of those words. */
const CUE_NUMBER = String.raw`\d+[ \t]*\n|(?<!.\n)\d+[ \t]*\n\n`;
/** Cues are found by their timings, since real files leave out the blank line between two or put one inside. */
const TIMING = new RegExp(String.raw`^(?:${CUE_NUMBER})?[ \t]*${TIME}[ \t]*-->[ \t]*${TIME}.*`, 'm');
const MARKUP = /<\/?(?:[biu]|c|v|lang|ruby|font|span)(?:[. ][^<>]*)?>|<rt>[^<]*<\/rt>|<[\d:.]+>|\{\\[^{}]*\}/gi;
/** A cue repeats its neighbour's lines only if it follows at once. Later, the speaker has said them again. */
const ROLLING_GAP_SECONDS = 0.1;

interface Spoken {
  seconds: number;
  text: string;
}

interface Shown extends Spoken {
  until: number;
}

/** SRT and WebVTT. */
export function read({ text }: TextSource): Extraction {
  const webVtt = /^\s*WEBVTT/.test(text);
  const parts = clean(text).split(TIMING);
  const cues: Shown[] = [];
  for (let i = 1; i < parts.length; i += 3) {
    const [start = '', end = '', body = ''] = parts.slice(i, i + 3);
    // In WebVTT, what follows a blank line is a comment or the next cue's name.
    const words = webVtt ? (body.replace(/^\n+(?!NOTE\b|\n)(?=[^\n]+\n\n)/, '').split('\n\n')[0] ?? '') : body;
    cues.push({ seconds: toSeconds(start), until: toSeconds(end), text: words });
  }
  const pages = paginate(spoken(cues.sort((a, b) => a.seconds - b.seconds)));
  return { kind: 'video', mediaType: webVtt ? 'text/vtt' : 'application/x-subrip', pages };
}

function toSeconds(time: string) {
  const units = time.replace(',', '.').split(':');
  return Math.round(units.reduce((sum, unit) => sum * 60 + Number(unit), 0) * 1000) / 1000;
}

/** Each cue's new words: rolling captions show a line again while the next is being said. */
function spoken(cues: Shown[]): Spoken[] {
  const rolling = cues.some(({ text }) => text.includes('><c>'));
  let shown: string[] = [];
  let shownUntil = 0;
  return cues.flatMap(({ seconds, until, text }) => {
    const lines = text
      .split(/\n|<br ?\/?>|\\N/)
      .map((line) => oneLine(decodeHTMLStrict(line.replace(MARKUP, ''))))
      .filter(Boolean);
    const follows = rolling || (seconds - shownUntil < ROLLING_GAP_SECONDS && lines.length + shown.length > 2);
    const fresh = lines.slice(follows ? overlap(shown, lines) : 0);
    [shown, shownUntil] = [lines, until];
    return fresh.length ? [{ seconds, text: fresh.join(' ') }] : [];
  });
}

/** How many lines end `before` and also begin `after`. A screen holds four at most. */
const overlap = (before: string[], after: string[]) =>
  [4, 3, 2, 1].find((count) => count <= before.length && before.slice(-count).every((line, i) => line === after[i])) ??
  0;

function paginate(cues: Spoken[]): Page[] {
  const text = cues.map((cue) => cue.text).join(' ');
  const starts = new Map<number, number>();
  let offset = 0;
  for (const cue of cues) {
    starts.set(offset, cue.seconds);
    offset += cue.text.length + 1;
  }
  const pages: Page[] = [];
  let seconds = 0;
  for (let start = 0; start < text.length; ) {
    const end = sectionEnd(text, start, (at) => starts.has(at));
    const inPage: Cue[] = [];
    for (let at = start; at < end; at++) {
      seconds = starts.get(at) ?? seconds;
      if (at === start || starts.has(at)) inPage.push([at - start, seconds]);
    }
    pages.push({ text: text.slice(start, end).trimEnd(), cues: inPage });
    start = end;
  }
  return pages;
}
