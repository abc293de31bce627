import type { Incoming } from '../incoming.js';
import type { LossCode } from '../losses.js';
import { markdownWriter } from './markdown.js';
import type { Element } from './markdown-rules.js';
import { type Note, renderTemplate } from './template.js';

const DIVIDER = /<hr\s+id=["']?answer["']?\s*\/?>/i;
const HIDING = /display\s*:\s*none|visibility\s*:\s*hidden/i;
const COLOURED =
  /<[^<>]*\bcolor\s*[:=]\s*["']?(?!["'\s]|black|inherit|#0{3,6}\b|rgba?\(\s*(0, ?0, ?0|255, ?255, ?255))/i;
const MOST_HTML = 20_000_000;
const MOST_ELEMENTS = 50_000;

interface Template {
  question: string;
  answer: string;
}

/** Tells the elements that a card's style hides. Of its style sheet, only rules for one class or id are read. */
export function hiddenBy(css: string) {
  const selectors = new Set<string>();
  for (const rule of css.replace(/\/\*[^*]*\*\//g, '').split('}')) {
    const [selector = '', declarations = ''] = rule.split('{');
    if (HIDING.test(declarations)) for (const each of selector.split(',')) selectors.add(each.trim());
  }
  return (node: Element) =>
    HIDING.test(node.getAttribute('style') ?? '') ||
    node.getAttribute('hidden') !== null ||
    selectors.has(`#${node.getAttribute('id')}`) ||
    (node.getAttribute('class') ?? '').split(/\s+/).some((name) => selectors.has(`.${name}`));
}

type Sides = { frontText: string; backText: string; losses: Set<LossCode> } | 'empty_front' | 'too_long';

/** Gives a renderer of cards to Markdown: their two sides and what these lack, or why there can be none. */
export function sideRenderer(incoming: Incoming) {
  const markdown = markdownWriter(incoming);

  function render(template: Template, note: Note, hidden = hiddenBy('')): Sides {
    const question = renderTemplate(template.question, note, 'question');
    if (!question.hasField) return 'empty_front';
    const answer = renderTemplate(template.answer, note, 'answer');
    const html = question.html + answer.html;
    if (html.length > MOST_HTML || html.split('<', MOST_ELEMENTS).length === MOST_ELEMENTS) return 'too_long';

    // A front that is all hidden is one that a script would have shown.
    const frontText = markdown(question.html, hidden) || markdown(question.html);
    const sections = answer.html.split(DIVIDER).map((section) => markdown(section));
    if (sections.length > 1 && sections[0] === frontText) sections.shift();
    const shown = sections.join('\n\n');
    const withheld = question.withheld
      .map((each) => markdown(each))
      .filter((each) => !sections.includes(each) && !shown.split(/ *\n/).includes(each));
    const losses = new Set([...question.losses, ...answer.losses]);
    if (/<script\b/i.test(html)) losses.add('script');
    if (COLOURED.test(html)) losses.add('colour');
    return { frontText, backText: [...sections, ...withheld].filter(Boolean).join('\n\n'), losses };
  }

  return (...given: Parameters<typeof render>): Sides => {
    try {
      return render(...given);
    } catch (error) {
      // A card that overflows the stack must not cost the rest of its deck.
      if (error instanceof RangeError) return 'too_long';
      throw error;
    }
  };
}
