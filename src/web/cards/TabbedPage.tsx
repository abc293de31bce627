import type { ReactNode } from 'react';
import { Link, useLocation } from 'wouter';
import { Page } from '../ui/Page';
import css from './cards.module.css';
import { cardWords as t } from './messages';
import { WorkspaceMenu } from './WorkspaceMenu';

const TABS = { '/cards': t.cards, '/cards/decks': t.decks, '/cards/bin': t.bin, '/cards/settings': t.settings };

/** One of the pages under /cards, with the tabs that lead to the others. */
export function TabbedPage({ title, actions, children }: { title: string; actions?: ReactNode; children: ReactNode }) {
  const [path] = useLocation();
  return (
    <Page title={title} subtitle={<WorkspaceMenu />} actions={actions}>
      <nav className={css.tabs} aria-label={t.cards}>
        {Object.entries(TABS).map(([href, label]) => (
          <Link key={href} href={href} aria-current={href === path && 'page'}>
            {label}
          </Link>
        ))}
      </nav>
      {children}
    </Page>
  );
}
