import { unescape as unescapeUrl } from 'node:querystring';
import { decodeHTML } from 'entities';
import { type Incoming, sha256 } from '../incoming.js';
import { converter, type Element, escapeText, named } from './markdown-rules.js';
import { withoutTags } from './template.js';

/** Stops at a second opening, so that many unclosed ones take no longer than one. */
const between = (open: string, close: string) => `${open}((?:(?!${open})[^])*?)${close}`;
const element = (name: string) => between(`<${name}\\b[^<>]*>`, `</${name}>`);

const UNSHOWN = new RegExp([element('script'), element('style'), between('<!--', '-->')].join('|'), 'gi');
/** In the order of its groups: code, a sound, inline maths thrice, display maths twice, LaTeX; and any other tag. */
const SPECIAL = new RegExp(
  [
    element('pre'),
    element('code'),
    '\\[sound:([^\\]]{1,500})\\]',
    between('\\\\\\(', '\\\\\\)'),
    between('\\[\\$\\]', '\\[/\\$\\]'),
    element('anki-mathjax'),
    between('\\\\\\[', '\\\\\\]'),
    between('\\[\\$\\$\\]', '\\[/\\$\\$\\]'),
    between('\\[latex\\]', '\\[/latex\\]'),
    '<[a-z][^<>]*>',
  ].join('|'),
  'gi',
);
/** Finished Markdown waits behind a number between two characters that Unicode keeps for such use. */
const HELD = /\ufdd0(\d+)\ufdd1/g;

const textOf = (html: string) =>
  decodeHTML(withoutTags(html.replace(/<br\b[^<>]*>|<\/div>/gi, '\n'))).replaceAll('\u00a0', ' ');
const label = (text: string) => escapeText(text.replace(/\s+/g, ' ').trim()).replace(/(?<!\\)[[\]]/g, '\\$&');
const address = (url: string) =>
  url
    .trim()
    .replace(/[\s<>\\]/g, encodeURIComponent)
    .replaceAll('(', '%28')
    .replaceAll(')', '%29');

function fenced(code: string, least: number) {
  const longest = (code.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length + 1), least);
  const [fence, pad] = ['`'.repeat(longest), least > 1 ? '\n' : code.includes('`') ? ' ' : ''];
  return fence + pad + code + pad + fence;
}

/** Gives a converter of the HTML in Anki's cards to Markdown, which links their media through `incoming`. */
export function markdownWriter(incoming: Incoming) {
  let held: string[] = [];
  let isHidden: (node: Element) => boolean = () => false;
  const hold = (markdown: string) => `\ufdd0${held.push(markdown) - 1}\ufdd1`;

  function locate(source: string) {
    if (/^https?:\/\//i.test(source)) return address(source);
    const [, type, subtype] = /^data:(image\/([\w+.-]+));base64,/i.exec(source) ?? [];
    if (!type) return source ? incoming.linkTo(source, unescapeUrl(source)) : undefined;
    const bytes = Buffer.from(source.slice(source.indexOf(',') + 1), 'base64');
    const name = `${sha256(bytes).slice(0, 16)}.${subtype?.replace('+xml', '')}`;
    incoming.addMedia(name, bytes, type.toLowerCase());
    return incoming.linkTo(name);
  }

  /** A file that is missing is still named, so that the card shows where it was. */
  function media(source: string, mark: '!' | '', text = '') {
    const [link, name] = [locate(source), label(source.startsWith('data:') ? '' : source)];
    if (!link) return name && hold(`[${name}]`);
    // An image's file name often tells the answer.
    return mark ? hold(`![${label(text)}](${link})`) : ` ${hold(`[${name}](${link})`)}`;
  }

  const source = (node: Element) => node.getAttribute('src') ?? '';
  const convert = converter([
    [(node) => isHidden(node), () => ''],
    [named('img'), (_, node) => media(source(node), '!', node.getAttribute('alt') ?? '')],
    [(node) => named('audio', 'video', 'source')(node) && source(node), (_, node) => media(source(node), '')],
    [named('pre'), (_, node) => `\n\n${hold(fenced(textOf(node.innerHTML).replace(/^\n+/, '').trimEnd(), 3))}\n\n`],
    [named('code'), (_, node) => hold(fenced(textOf(node.innerHTML).replaceAll('\n', ' ').trim(), 1))],
    [
      named('a'),
      (content, node) => {
        const href = node.getAttribute('href') ?? '';
        return /^(https?|mailto):/i.test(href) && /^.+$/.test(content)
          ? `[${content}]${hold(`(${address(href)})`)}`
          : content;
      },
    ],
  ]);

  function maths(html: string, display: boolean) {
    const tex = textOf(html).replace(/\s+/g, ' ').trim();
    if (!tex) return '';
    return display ? `<p>${hold(`$$\n${tex}\n$$`)}</p>` : hold(tex.includes('$') ? `$$${tex}$$` : `$${tex}$`);
  }

  function special(whole: string, ...[, , sound, inline, short, editor, display, long, latex]: (string | undefined)[]) {
    if (sound !== undefined) return media(decodeHTML(sound), '');
    // Unlike the others, this holds text, which may have maths of its own.
    if (latex?.includes('$')) return hold(textOf(latex).trim());
    const [inLine, apart] = [inline ?? short ?? editor, display ?? long ?? latex];
    return inLine === undefined && apart === undefined ? whole : maths(inLine ?? apart ?? '', apart !== undefined);
  }

  /** Elements for which `hidden` holds are left out. */
  return (given: string, hidden: typeof isHidden = () => false) => {
    [held, isHidden] = [[], hidden];
    const html = given
      .replace(/[\ufdd0-\ufdd2]|<\/([bi])><\1>/g, '')
      .replace(UNSHOWN, '')
      .replace(SPECIAL, special);
    return (/[<&]/.test(html) ? convert(html) : escapeText(html.replace(/[ \t\r\n]+/g, ' ').trim()))
      .replace(/(?<=\S)\u00a0 ?/g, ' ')
      .replace(/(?<!\s)\s*\n\s*/g, (gap) =>
        gap.indexOf('\n') === gap.lastIndexOf('\n') ? gap : `\n\n${gap.slice(gap.lastIndexOf('\n') + 1)}`,
      )
      .replaceAll('](', ']\\(')
      .replace(HELD, (_, index) => held[index] ?? '')
      .trim();
  };
}
