const MARKS = /(\{\{c\d[\d,]*::|\}\})/;
/** As in Anki. */
const MOST_NESTING = 10;

export type Side = 'question' | 'answer';

const numbersOf = (opening: string) => opening.slice(3, -2).split(',').map(Number);

/** The deletion numbers in a text, each of which makes a card. */
export function clozeNumbers(text: string) {
  const openings = text.split(MARKS).filter((part, index) => index % 2 && part !== '}}');
  return [...new Set(openings.flatMap(numbersOf))].filter((number) => number > 0).sort((a, b) => a - b);
}

/**
 * The HTML of a text on one side of the card for one deletion number, and those deletions alone.
 * Both are empty if the text has no such deletion.
 */
export function revealCloze(text: string, number: number, side: Side) {
  const whole = { active: false, html: '', hint: '' };
  const open: (typeof whole)[] = [];
  const deletions: string[] = [];
  text.split(MARKS).forEach((part, index) => {
    const inner = open.at(-1);
    if (index % 2 && part !== '}}') {
      if (open.length < MOST_NESTING) open.push({ active: numbersOf(part).includes(number), html: '', hint: '' });
    } else if (!inner) whole.html += part;
    else if (index % 2) {
      open.pop();
      const shown = side === 'question' ? `[${inner.hint || '…'}]` : inner.html;
      if (inner.active) deletions.push(shown);
      (open.at(-1) ?? whole).html += inner.active ? `<b>${shown}</b>` : inner.html;
    } else {
      const [content, ...hint] = part.split('::');
      inner.html += content;
      if (hint.length) inner.hint = hint.join('::');
    }
  });
  return { html: deletions.length ? whole.html : '', deletions };
}
