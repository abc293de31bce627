import type { Caller } from '../../access/caller.js';
import { type Item, listItems } from '../../library/items.js';
import type { Platform } from '../../platform/platform.js';

const HEADINGS = { note: 'Note', idea: 'Idea', doubt: 'Doubt', action: 'Action' };

function section({ type, done, citation, highlight, text, createdAt }: Item) {
  const place = citation.page === null ? '' : `: ${citation.label}`;
  const parts = [`## ${HEADINGS[type]}${done ? ' (done)' : ''}${place}`, highlight?.replace(/^/gm, '> '), text];
  return [...parts, `_${createdAt.slice(0, 10)}_`].filter(Boolean).join('\n\n');
}

/** A memory's items for a person to read, in the order of their pages. */
export async function itemsAsMarkdown(
  platform: Pick<Platform, 'db' | 'settings'>,
  owner: Caller,
  { id, title, origin }: { id: string; title: string; origin: string },
) {
  const { items } = await listItems(platform, owner, { memoryId: id, limit: 2 ** 30 });
  items.reverse().sort((a, b) => (a.page ?? 0) - (b.page ?? 0) || (a.span?.start ?? 0) - (b.span?.start ?? 0));
  return `${[`# ${title}`, origin, ...items.map(section)].join('\n\n')}\n`;
}

export const README = `# Your Lembra archive

| Folder | Holds |
|---|---|
| originals | Every file that you imported, and every page that was fetched for you |
| notes | Your notes, ideas, doubts, actions and highlights, as Markdown |
| media | The images and sound of your cards |
| records | Everything as JSON, one record a line: memories, pages, items, cards, decks and each review |

Times are milliseconds since 1970. No password, token or key is here.

To move to another Lembra, import this archive in its settings, or run \`lembra user import FILE\`.
`;
