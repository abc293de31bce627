import { Box } from '@mantine/core';
import { memo, type ReactNode } from 'react';
import { Link } from 'wouter';
import { factLine, formatDate } from '../language/format';
import row from '../ui/row.module.css';
import { ImportState } from './ImportState';
import css from './library.module.css';
import { MemoryMenu } from './MemoryMenu';
import { isImporting, type Memory } from './memory';
import { t } from './messages';
import { SourceIcon } from './SourceIcon';

export const ROW_HEIGHT = 68;

function facts(memory: Memory) {
  const { url, source, pages, unreadPages, createdAt, deletedAt } = memory;
  return factLine([
    url ? new URL(url).hostname.replace(/^www\./, '') : source !== 'slides' && t.sources[source],
    pages > 0 && source === 'pdf' && t.pages(pages),
    pages > 0 && source === 'slides' && t.slides(pages),
    unreadPages.length > 0 && !isImporting(memory) && t.unread(unreadPages.length),
    formatDate(deletedAt ?? createdAt),
  ]);
}

/** The row of a memory in the bin, which has only the `children` as its controls. */
export function BinnedRow({ memory, children }: { memory: Memory; children: ReactNode }) {
  return (
    <div className={row.row}>
      <SourceIcon source={memory.source} />
      <div className={row.about}>
        <span className={row.title}>{memory.title}</span>
        <div className={row.facts}>{facts(memory)}</div>
      </div>
      {children}
    </div>
  );
}

interface Props {
  memory: Memory;
  selected: boolean;
  onToggle(id: string): void;
}

export const MemoryRow = memo(function MemoryRow({ memory, selected, onToggle }: Props) {
  const { id, title, source, status, revision, collections } = memory;
  return (
    <div className={row.row}>
      <label className={css.choice}>
        <SourceIcon source={source} />
        <input type="checkbox" aria-label={t.select(title)} checked={selected} onChange={() => onToggle(id)} />
      </label>
      <div className={row.about}>
        {revision > 0 ? (
          <Link href={`/m/${id}`} className={row.title}>
            {title}
          </Link>
        ) : (
          <span className={row.title}>{title}</span>
        )}
        {status === 'ready' ? <div className={row.facts}>{facts(memory)}</div> : <ImportState memory={memory} />}
      </div>
      <Box className={row.chips} visibleFrom="sm">
        {collections.slice(0, 2).map((collection) => (
          <Link key={collection.id} href={`/?collection=${collection.id}`}>
            {collection.name}
          </Link>
        ))}
      </Box>
      <MemoryMenu memory={memory} />
    </div>
  );
});
