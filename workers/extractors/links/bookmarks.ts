import { Parser } from 'htmlparser2';
import type { LinkList, TextSource } from '../extraction.js';
import { linkList } from './list.js';

/** The file that every browser exports. */
export function read({ text }: TextSource): LinkList {
  const addresses: string[] = [];
  new Parser({
    onopentag(name, { href }) {
      if (name === 'a' && href) addresses.push(href.trim());
    },
  }).end(text);
  return linkList(addresses);
}
