import { Marked, type Tokens } from 'marked';
import { clean } from './clean.js';
import type { Extraction, TextSource } from './extraction.js';
import { sections } from './sections.js';
import { statedTitle } from './titles.js';
import { documentBlocks } from './web/document.js';

const FRONT_MATTER = /^---[ \t]*\n(\w[\w -]*:.*?)\n(?:---|\.\.\.)[ \t]*(?:\n|$)/s;
const FORMULA = /^\$\$[^$]+\$\$|^\$[^\s$](?:[^$\n]*[^\s$])?\$(?!\d)/;
const HTML_TAG =
  /^<(?:!--|\/?(?:a|abbr|b|blockquote|br|center|code|d[dlt]|del|details|div|em|fig\w+|font|h[1-6r]|i|iframe|img|ins|kbd|li|mark|[ou]l|p|picture|pre|s|script|section|small|source|span|strike|strong|style|su[bp]|summary|svg|t[dhr]|table|tbody|thead|u|video)[\s/>])/i;

const BARE_TAG = /^<(?!(?:br|hr|li|p|t[dhr])>)(\w+)>/i;

/** `Box<S>` and "the <script> tag" open nothing. Taken for tags, they would hide the rest of the document. */
function isUnclosedTag(rest: string) {
  const name = BARE_TAG.exec(rest)?.[1];
  return name && !rest.includes(`</${name}>`);
}

/** The author typed these numbers, so they are part of the text. The default renderer then writes the list. */
function numberItems({ ordered, start, items }: Tokens.List): false {
  for (const [index, { tokens }] of (ordered ? items : []).entries()) {
    const text = `${Number(start) + index}. `;
    const [first] = tokens;
    const line = first?.type === 'paragraph' || first?.type === 'heading' ? first.tokens : tokens;
    line?.unshift({ type: 'text', raw: text, text });
  }
  return false;
}

const marked = new Marked<string, string>({
  // Stars and underscores in a formula are not emphasis, and `List<String>` is not a tag.
  extensions: [
    {
      name: 'formula',
      level: 'inline',
      start: (rest) => /^[^$*_`[<\n]*\$/.exec(rest)?.[0].lastIndexOf('$'),
      tokenizer(rest) {
        const raw = FORMULA.exec(rest)?.[0];
        return raw ? { type: 'codespan', raw, text: raw } : undefined;
      },
    },
  ],
  renderer: {
    list: numberItems,
    html: ({ text }) => (HTML_TAG.test(text.trimStart()) ? text : text.replaceAll('<', '&lt;')),
  },
  tokenizer: {
    tag: (rest) => (isUnclosedTag(rest) ? undefined : false),
    // A footnote of one word has the shape of a link's definition, which is not shown.
    def: (rest) => (rest.startsWith('[^') ? undefined : false),
    // Struck-out text is left out, and single tildes more often mark a range or a subscript: `10~20`, `H~2~O`.
    del: (rest) => (rest.startsWith('~~') ? false : undefined),
  },
});

export function read(source: TextSource): Extraction {
  const text = clean(source.text).replaceAll('\xa0', ' ').trimStart();
  const [frontMatter = '', fields = ''] = FRONT_MATTER.exec(text) ?? [];
  const blocks = documentBlocks(marked.parse(text.slice(frontMatter.length), { async: false }));
  const stated = statedTitle(/^title:[ \t]*(["']?)(.*)\1$/m.exec(fields)?.[2]);
  const title = stated ?? (blocks[0]?.heading ? blocks[0].text : undefined);
  return { kind: 'document', mediaType: 'text/markdown', title, pages: sections(blocks) };
}
