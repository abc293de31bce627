import { escapeUTF8 } from 'entities';
import { Marked, type TokenizerAndRendererExtension } from 'marked';
import { linkedHashes } from '../parcel.js';

const MATHS = /^\$\$([^$]+)\$\$|^\$([^$\n]+)\$/;

/** Anki's MathJax looks for `\(…\)` and `\[…\]`. */
const maths: TokenizerAndRendererExtension = {
  name: 'maths',
  level: 'inline',
  start: (source) => source.indexOf('$'),
  tokenizer(source) {
    const [raw, display, inline] = MATHS.exec(source) ?? [];
    return raw ? { type: 'maths', raw, tex: display ? `\\[${display.trim()}\\]` : `\\(${inline}\\)` } : undefined;
  },
  renderer: ({ tex }) => escapeUTF8(tex),
};

const isRemote = (href: string) => /^(https?|mailto):/i.test(href);

/** Gives a converter of Markdown to the HTML of an Anki field. `names` has the file name for each hash of media. */
export function htmlWriter(names: Map<string, string>) {
  const fileOf = (href: string) => names.get(linkedHashes(href)[0] ?? '');
  const marked = new Marked({
    breaks: true,
    extensions: [maths],
    // Anki runs the scripts of a card, so HTML in the text stays text.
    tokenizer: { html: () => undefined, tag: () => undefined },
    renderer: {
      image({ href, text }) {
        const source = fileOf(href) ?? (isRemote(href) && href);
        return source ? `<img src="${escapeUTF8(source)}" alt="${escapeUTF8(text)}">` : escapeUTF8(text);
      },
      link({ href, tokens }) {
        const file = fileOf(href);
        if (file) return `[sound:${file}]`;
        return isRemote(href) ? false : this.parser.parseInline(tokens);
      },
    },
  });

  return (markdown: string) => {
    const html = marked.parse(markdown.replaceAll('\x1f', ' '), { async: false }).trim();
    return html.startsWith('<p>') && html.indexOf('</p>') === html.length - 4 ? html.slice(3, -4) : html;
  };
}
