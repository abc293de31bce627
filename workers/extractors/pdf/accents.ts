const ABOVE: Record<string, string> = {
  '´': '\u0301',
  ˊ: '\u0301',
  '`': '\u0300',
  ˋ: '\u0300',
  ˆ: '\u0302',
  '˜': '\u0303',
  '¨': '\u0308',
  '¯': '\u0304',
  '˘': '\u0306',
  '˙': '\u0307',
  '˚': '\u030a',
  '˝': '\u030b',
  ˇ: '\u030c',
};

/** TeX draws an accent and then its letter, but a cedilla after a small letter and before a capital. */
const CEDILLA = /([cCsStT]) ?¸ ?(?=[´ˆ˜ãõáéóúÃÕÁÉÓÚ])|([cC]) ?¸|¸ ?([cCsStT])|([sStT])¸/g;
const ACCENTED = /([´ˊˋˆ˜¨¯˘˙˚˝ˇ]) ?(\p{L})/gu;

function compose(letter: string, accent: string) {
  const composed = `${letter === 'ı' ? 'i' : letter}${ABOVE[accent]}`.normalize('NFC');
  return composed.length === 1 ? composed : undefined;
}

/**
 * Joins text to what is drawn over its last character. Only this overlap tells a grave accent from a backquote,
 * and an accent that follows its letter from one that goes before the next.
 */
export function overprint(text: string, next: string): string {
  const [last = '', first = ''] = [text.at(-1), next[0]];
  const composed = last in ABOVE ? compose(first, last) : next in ABOVE ? compose(last, first) : undefined;
  return composed ? text.slice(0, -1) + composed + next.slice(1) : text + next;
}

/** Puts accents that were drawn apart back on their letters: `computac¸ ˜ao` is `computação`. */
export const recompose = (text: string) =>
  text
    .replace(CEDILLA, (_, ...letters) => `${letters.slice(0, 4).join('')}\u0327`)
    .replace(ACCENTED, (whole, accent: string, letter: string) =>
      // People type an acute accent for an apostrophe, as in "it´s".
      accent === '´' && !/[aeiouyı]/i.test(letter) ? whole : (compose(letter, accent) ?? whole),
    );
