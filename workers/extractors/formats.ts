import { fileTypeFromBuffer } from 'file-type';
import { decode } from '../../src/platform/decode.js';
import { LembraError } from '../../src/platform/errors.js';
import { MAX_TEXT_BYTES, sizeInWords } from '../../src/platform/limits.js';
import { isZip, listZip } from '../../src/platform/zip.js';
import type { Extraction, LinkList, Source, TextSource } from './extraction.js';
import { tableLinks } from './links/table.js';
import { unknownFormat } from './refusals.js';

type Reader<Input> = (source: Input, mediaType: string) => Extraction | LinkList | Promise<Extraction>;
type Loader<Input> = () => Promise<{ read: Reader<Input> }>;

const HEAD_BYTES = 2048;

/** By a part that the archive holds. */
const ARCHIVES: [RegExp, Loader<Source>][] = [
  [/^word[/\\]document\d*\.xml$/, () => import('./archives/docx.js')],
  [/^ppt[/\\]presentation\.xml$/, () => import('./archives/pptx.js')],
  [/^META-INF[/\\]container\.xml$/, () => import('./archives/epub.js')],
];

/** By the media type that the first bytes show. */
const BINARIES: [RegExp, Loader<Source>][] = [[/^image\/(jpeg|png|webp)$/, () => import('./scans/photo.js')]];

const opens = (pattern: RegExp) => (source: TextSource) => pattern.test(source.text.slice(0, 8192).trimStart());
const isMarkdown = ({ name, contentType = '' }: Source) =>
  /\.(md|markdown|mdown|mkd|mdx|[rq]md)$/i.test(name) || contentType.includes('markdown');
const isCalledHtml = ({ name, contentType }: Source) =>
  contentType ? /html/i.test(contentType) : /\.x?html?$/i.test(name);
const isCaptions = (source: TextSource) =>
  opens(/^WEBVTT(?:\s|$)|^(?:\d+\s+)?\d+:\d[\d:.,]+[ \t]*-->/)(source) ||
  (/\.(srt|vtt)$/i.test(source.name) && opens(/\d[ \t]*-->[ \t]*\d+:/)(source));
const isOnlyLinks = ({ text }: TextSource) =>
  /^\s*"?http/i.test(text) && !/(?:^|\s)(?!"?https?:\/\/)[^\s,;]/i.test(text);
const WHOLE_PAGE = /^(?:<\?xml[^>]*>\s*|<!--(?:(?!-->).)*-->\s*)*<(?:!doctype\s+html|html|head|body)[\s>]/is;
const PART_OF_PAGE = /^<(?:!--|(?:title|meta|link|script|style|div|p|h[1-6]|table|article|main|section)[\s>])/i;
const isHtml = (source: TextSource) =>
  opens(WHOLE_PAGE)(source) ||
  (opens(PART_OF_PAGE)(source) && !isMarkdown(source)) ||
  (isCalledHtml(source) && opens(/<[a-z][^<>]*>/i)(source));

/** The first that fits reads the text. */
const TEXTS: [(source: TextSource) => boolean, Loader<TextSource>][] = [
  [opens(/^<!doctype netscape-bookmark-file/i), () => import('./links/bookmarks.js')],
  [(source) => isOnlyLinks(source) || Boolean(tableLinks(source)), () => import('./links/list.js')],
  [isCaptions, () => import('./video/captions.js')],
  [isHtml, () => import('./web/page.js')],
  [isMarkdown, () => import('./markdown.js')],
  [({ text }) => !text.startsWith('{\\rtf'), () => import('./text.js')],
];

/** Reads any source but a PDF, loading only the libraries that its format needs. */
export async function readSource(source: Source): Promise<Extraction | LinkList> {
  const { bytes, contentType } = source;
  const names = isZip(bytes) ? [...listZip(bytes).keys()] : [];
  const head = new Uint8Array(bytes.subarray(0, HEAD_BYTES));
  const type = await fileTypeFromBuffer(head).catch(() => undefined);
  const binary =
    ARCHIVES.find(([part]) => names.some((name) => part.test(name))) ??
    BINARIES.find(([pattern]) => pattern.test(type?.mime ?? ''));
  if (binary) return (await binary[1]()).read(source, type?.mime ?? '');
  if (names.length || !isText(decode(head, contentType))) throw unknownFormat(type);

  if (bytes.length > MAX_TEXT_BYTES) {
    throw new LembraError('too_large', `A file of text may have up to ${sizeInWords(MAX_TEXT_BYTES)}. Split it.`);
  }
  const withText = { ...source, text: decode(bytes, contentType) };
  const format = TEXTS.find(([fits]) => fits(withText));
  if (!format) throw unknownFormat(type);
  return (await format[1]()).read(withText, 'text/plain');
}

/** A stray control character does not make a file binary, but two in a hundred do. */
const isText = (start: string) =>
  (start.match(/[^\P{Cc}\s\x80-\x9f](?!\[)/gu)?.length ?? 0) <= Math.max(2, start.length / 50);
