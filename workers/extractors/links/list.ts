import { isImportable } from '../../../src/library/links.js';
import { LembraError } from '../../../src/platform/errors.js';
import { MAX_LINKS } from '../../../src/platform/limits.js';
import type { LinkList, TextSource } from '../extraction.js';
import { checkCount } from '../refusals.js';
import { tableLinks } from './table.js';

/** A text that is only links, typed or saved from a spreadsheet, where other columns may follow them. */
export function read(source: TextSource): LinkList {
  const text = tableLinks(source)?.join('\n') ?? source.text;
  return linkList(text.split(/[\s"]+|[,;](?=https?:\/\/)/i).map((word) => word.replace(/[,;]{1,20}$/, '')));
}

/** What cannot be imported, such as a bookmarklet or a link with a password in it, is passed over. */
export function linkList(candidates: string[]): LinkList {
  const links = [...new Set(candidates.filter(isImportable))];
  if (!links.length) throw new LembraError('empty_source', 'There are no links to web pages in this file.');
  checkCount(links.length, MAX_LINKS, 'links');
  return { links };
}
