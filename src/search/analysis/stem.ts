import { stemmer as english } from '@orama/stemmers/english';
import { stemmer as portuguese } from '@orama/stemmers/portuguese';
import { fold } from '../../platform/fold.js';
import { REGULAR_FORM } from './irregular.js';

const PLURALS: Record<string, string> = {
  oes: 'ao',
  aes: 'ao',
  ais: 'al',
  veis: 'vel',
  gen: 'gem',
  gens: 'gem',
};
/** The Portuguese stemmer knows these endings only by their accents. */
const ACCENTED: Record<string, string> = {
  cao: 'ção',
  ao: 'ão',
  encia: 'ência',
  ancia: 'ância',
  avel: 'ável',
  ivel: 'ível',
};

function endings(table: Record<string, string>) {
  const pattern = new RegExp(`(?:${Object.keys(table).join('|')})$`);
  return (word: string) => word.replace(pattern, (ending) => table[ending] ?? ending);
}
const [singular, accented] = [endings(PLURALS), endings(ACCENTED)];

const PORTUGUESE_ENDING = /[aeioulmrs]$/;

/** Porter's rule for "-ion" keeps the letter before it. The library drops that too, and parts "adoption" from "adopt". */
function englishStem(word: string) {
  const stemmed = english(word);
  return /^[st]ion/.test(word.slice(stemmed.length)) ? word.slice(0, stemmed.length + 1) : stemmed;
}

/** Stems a folded word as English and then as Portuguese: libraries mix the two, and a query is too short to tell. */
export function stem(form: string) {
  const word = REGULAR_FORM.get(form) ?? form;
  if (!/^[a-z]{4,}$/.test(word)) return word;
  const first = englishStem(singular(word));
  return first.length > 3 && PORTUGUESE_ENDING.test(first) ? fold(portuguese(accented(first))) : first;
}
