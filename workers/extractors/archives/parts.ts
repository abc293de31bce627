import { posix } from 'node:path';
import { unescape as percentDecode } from 'node:querystring';
import { DomUtils, parseDocument } from 'htmlparser2';
import { decode } from '../../../src/platform/decode.js';
import { MAX_TEXT_BYTES } from '../../../src/platform/limits.js';
import { readZip } from '../../../src/platform/zip.js';
import { statedTitle } from '../titles.js';

export type XmlParent = Pick<ReturnType<typeof parseDocument>, 'children'>;
export type XmlElement = ReturnType<typeof DomUtils.findAll>[number];

const MEDIA = /(^|\/)(media|embeddings|fonts)\/(?!.*html?$)|\.(jpe?g|png|gif|webp|[ot]tf|woff2?|mp[34]|m4a|css|js)$/i;

export interface Parts {
  has(name: string): boolean;
  /** Empty for a part that is not there. */
  text(name: string): string;
  xml(name: string): XmlParent;
}

/** The parts of a document's archive that hold text. */
export function openParts(bytes: Uint8Array): Parts {
  const entries = readZip(bytes, (name) => !MEDIA.test(name), MAX_TEXT_BYTES);
  // Programs that write these files disagree on case and on the direction of the slash.
  const key = (name: string) => name.replaceAll('\\', '/').normalize('NFC').toLowerCase();
  const parts = new Map([...entries].map(([name, content]) => [key(name), content]));
  const text = (name: string) => decode(parts.get(key(name)) ?? new Uint8Array());
  return { has: (name) => parts.has(key(name)), text, xml: (name) => parseDocument(text(name), { xmlMode: true }) };
}

/** The part that a reference in the part `from` points at. */
export const resolvePart = (from: string, reference = '') =>
  posix.resolve('/', posix.dirname(from), percentDecode(reference)).slice(1);

export const localName = ({ name }: XmlElement) => name.slice(name.indexOf(':') + 1);

export const all = (parent: XmlParent, name: string) =>
  DomUtils.findAll((element) => localName(element) === name, parent.children);

export const textIn = (element?: XmlElement) => (element ? DomUtils.textContent(element) : '');

export const officeTitle = (parts: Parts) => statedTitle(textIn(all(parts.xml('docProps/core.xml'), 'title')[0]));
