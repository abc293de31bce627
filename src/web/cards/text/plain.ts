const MARKUP = /[\\`*_~$]|\](?=[(:])|&(?=#?\w+;)|<(?=\S+>)|^[#>+-]|(?<=^\d+)[.)](?= |$)/;
/** Within a bare link, a backslash would be shown. Once this is escaped, the link is found after escapes are read. */
const BARE_LINK = /:(?=\/\/)|(?<=www)\./;
const ESCAPED = new RegExp(`${MARKUP.source}|${BARE_LINK.source}`, 'gi');

/** Markdown that shows this quote as it stands. A line break in it is the page's, and its `*` or `$` is no markup. */
export const asMarkdown = (quote: string) => quote.trim().replace(/\s+/g, ' ').replace(ESCAPED, '\\$&');
