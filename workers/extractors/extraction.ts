import type { Page } from '../../src/library/page.js';
import type { Span } from '../../src/library/window.js';
import type { SourceKind } from '../../src/platform/database/tables/library.js';

/** A file to read. Its kind is told from the bytes; the name only breaks ties between kinds of plain text. */
export interface Source {
  /** In a SharedArrayBuffer, or every task copies them. They must not be changed or detached. */
  bytes: Uint8Array;
  name: string;
  /** The HTTP header that it came with. */
  contentType?: string;
  password?: string;
}

/** A highlight or comment found in the file. `span` is the highlighted run of that page's text. */
export interface Annotation {
  page: number;
  span?: Span;
  /** The comment; empty for a bare highlight. */
  text: string;
}

export interface Extraction {
  kind: SourceKind;
  mediaType: string;
  title?: string;
  /** For a saved web page, the address that it says it came from. */
  url?: string;
  pages: Page[];
  annotations?: Annotation[];
}

/** A bookmarks file, a list of links or a playlist: not a memory, but the way to several. */
export interface LinkList {
  title?: string;
  links: string[];
}

/** A source whose bytes are text, with that text. */
export interface TextSource extends Source {
  text: string;
}

export interface ExtractOptions {
  signal: AbortSignal;
  onProgress(fraction: number): void;
}
