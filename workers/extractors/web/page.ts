import { oneLine } from '../clean.js';
import type { Extraction, TextSource } from '../extraction.js';
import { type Block, sections } from '../sections.js';
import { articleBlocks } from './article.js';
import { attribute, elements, type ParentNode, parseHtml, textOf } from './html.js';
import { joinRows, outline } from './outline.js';
import { readability } from './readability.js';
import { refuseWall } from './walls.js';

/** With less text than this, a page may be keeping its article for a script to show. */
const SHELL_LENGTH = 200;
const SAVED_FROM = /<!--\s*(?:saved from url=\(\d+\)|Page saved with SingleFile\s+url: )(\S+)/;

export function read({ text: html }: TextSource): Extraction {
  let page = readArticle(html, false);
  if (page.text.length < SHELL_LENGTH) {
    const revealed = readArticle(html, true);
    if (!page.text || revealed.text.length > 3 * SHELL_LENGTH) page = revealed;
  }
  const { root, title, blocks, text } = page;
  const titles = elements(root, ['title', 'h1']).slice(0, 2).map(textOf).map(oneLine);
  refuseWall(root, titles, text);
  return {
    kind: 'web',
    mediaType: 'text/html',
    title: withoutSiteName(oneLine(title ?? ''), blocks) || titles.find(Boolean),
    url: statedAddress(html, root),
    pages: sections(blocks),
  };
}

function readArticle(html: string, reveal: boolean) {
  const root = parseHtml(html, reveal);
  const page = outline(root, reveal);
  const { title, kept } = readability(root, page);
  const blocks = joinRows(articleBlocks(page, kept));
  return { root, title, blocks, text: blocks.map(({ text }) => text).join('\n') };
}

/** A title that begins with the article's first heading goes on to name the site. */
function withoutSiteName(title: string, blocks: Block[]) {
  const heading = blocks.find((block) => block.heading)?.text ?? '';
  return title.startsWith(heading) && /^ [|·–—-] /.test(title.slice(heading.length)) ? heading : title;
}

function statedAddress(html: string, root: ParentNode) {
  const tags = elements(root, ['link', 'meta']);
  const stated = (key: string, value: string, holder: string) =>
    tags.filter((tag) => attribute(tag, key) === value).map((tag) => attribute(tag, holder));
  const addresses = [
    html.slice(0, 4096).match(SAVED_FROM)?.[1],
    ...stated('rel', 'canonical', 'href'),
    ...stated('property', 'og:url', 'content'),
  ];
  const address = addresses.find((each) => each && /^https?:\/\//i.test(each) && URL.canParse(each));
  return address && new URL(address).href.split('#')[0];
}
