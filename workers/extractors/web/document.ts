import type { Block } from '../sections.js';
import { parseHtml } from './html.js';
import { joinRows, outline } from './outline.js';

/** The blocks of HTML that is all content, with no site around it: a book's chapter, or a converted document. */
export const documentBlocks = (html: string): Block[] => joinRows(outline(parseHtml(html)).blocks);
