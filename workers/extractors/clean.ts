const LIGATURES = /[\ufb00-\ufb06]/g;
// biome-ignore lint/suspicious/noControlCharactersInRegex: they, and a terminal's colours, are what is removed
const INVISIBLE = /\x1b\[[\d;]*m|[\0-\x08\x0e-\x1f\x7f-\x9f\xad\u200b\u2060\ufeff\ufffe\uffff]/g;

/** Text as a page may hold it: NFC, `\n` for every line end, and nothing unseen that would break a word in two. */
export const clean = (text: string) =>
  text
    .toWellFormed()
    .replace(/\r+\n|[\r\v\x85\u2028\u2029]/g, '\n')
    .replace(INVISIBLE, '')
    .replace(LIGATURES, (ligature) => ligature.normalize('NFKC'))
    .normalize('NFC');

export const oneLine = (text: string) => clean(text).replace(/\s+/g, ' ').trim();
