import { clip } from '../../src/platform/text.js';
import { oneLine } from './clean.js';

const PLACEHOLDER =
  /^(untitled|sem t[íi]tulo|unknown|title|t[íi]tulo|document[oe]?|slide|layout|presentation|apresenta[çc][ãa]o( do powerpoint)?|powerpoint presentation|word document)[\s\d-]*$|^about:blank$|^Microsoft (Word|PowerPoint) - |\.(pdf|docx?|pptx?|dvi|tex|indd|odt|rtf|cdr|qxd|ps)$/i;

/** The title in a file's properties, unless the program that saved the file made it up. */
export function statedTitle(given: unknown): string | undefined {
  const title = typeof given === 'string' ? clip(oneLine(given), 300) : '';
  return /\p{L}/u.test(title) && !PLACEHOLDER.test(title) ? title : undefined;
}
