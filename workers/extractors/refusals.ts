import { LembraError } from '../../src/platform/errors.js';

export const damaged = (what: string, cause?: unknown) =>
  new LembraError('damaged_file', `This ${what} is damaged or incomplete. Download or save it again.`, { cause });

export function checkCount(count: number, most: number, things: string) {
  if (count <= most) return;
  const [has, limit] = [count, most].map((number) => number.toLocaleString('en'));
  throw new LembraError('too_large', `This source has ${has} ${things}, and the limit is ${limit}. Split it.`);
}

export const SAVE_IT = 'Open the page in your browser, save it, and import the file.';

export function unknownFormat(type?: { ext: string; mime: string }) {
  const advice: [RegExp, string][] = [
    [/^(audio|video)/, 'Import its captions (SRT or VTT) or its YouTube link instead.'],
    [/^image/, 'Save it as JPEG, PNG or PDF.'],
    [/cfb|rtf|opendocument/, 'Save it as DOCX, PPTX or PDF, with no password.'],
    [/zip|tar|rar|7z/, 'Unpack it and import its files. An Anki deck goes in through the import of cards.'],
  ];
  const what = type ? `${type.ext === 'cfb' ? 'an old or locked Office' : `a .${type.ext}`} file` : 'this kind of file';
  const remedy =
    advice.find(([pattern]) => pattern.test(type?.mime ?? ''))?.[1] ??
    'It reads PDF, DOCX, PPTX, EPUB, HTML, Markdown, text, captions and photos of pages.';
  return new LembraError('unknown_format', `Lembra cannot read ${what}. ${remedy}`);
}
