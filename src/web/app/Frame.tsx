import { useHotkeys } from '@mantine/hooks';
import {
  ChartColumn,
  CircleUser,
  Ellipsis,
  GraduationCap,
  Layers,
  LibraryBig,
  LogOut,
  NotebookPen,
  Plug,
  Search,
} from 'lucide-react';
import { type ReactNode, Suspense, useRef } from 'react';
import { Link, useLocation } from 'wouter';
import { signOut } from '../account/session';
import { Loading } from '../ui/Loaded';
import { Logo } from '../ui/Logo';
import { notifyError } from '../ui/notify';
import { Preferences } from '../ui/Preferences';
import css from './Frame.module.css';
import { usePageHistory } from './history';
import { t } from './messages';

/** Those with `tab` are in a phone's tab bar, and the rest behind its last button. */
const PLACES = [
  { href: '/', label: t.library, icon: LibraryBig, tab: true },
  { href: '/search', label: t.search, icon: Search, tab: true },
  { href: '/items', label: t.items, icon: NotebookPen },
  { href: '/cards', label: t.cards, icon: Layers, tab: true },
  { href: '/review', label: t.review, icon: GraduationCap, tab: true },
  { href: '/progress', label: t.progress, icon: ChartColumn },
  { href: '/integrations', label: t.integrations, icon: Plug },
  { href: '/account', label: t.account, icon: CircleUser },
];

function Links({ places, onClick }: { places: typeof PLACES; onClick?(): void }) {
  const [path] = useLocation();
  const section = path === '/bin' ? '/' : `/${path.split('/')[1]}`;
  return places.map(({ href, label, icon: Icon }) => (
    <Link key={href} href={href} className={css.link} aria-current={href === section && 'page'} onClick={onClick}>
      <Icon size={19} />
      {label}
    </Link>
  ));
}

function Footer() {
  return (
    <div className={css.footer}>
      <button type="button" className={css.link} onClick={() => signOut().catch(notifyError)}>
        <LogOut size={19} />
        {t.signOut}
      </button>
      <Preferences />
    </div>
  );
}

export function Frame({ children }: { children: ReactNode }) {
  const [, navigate] = useLocation();
  const more = useRef<HTMLDivElement>(null);
  usePageHistory();
  useHotkeys([['mod+K', () => navigate('/search')]], []);
  return (
    <>
      <a href="#content" className={css.skip}>
        {t.skip}
      </a>
      <nav className={css.side} aria-label={t.navigation}>
        <div className={css.logo}>
          <Logo />
        </div>
        <Links places={PLACES} />
        <Footer />
      </nav>
      <main id="content" className={css.main}>
        <Suspense fallback={<Loading />}>{children}</Suspense>
      </main>
      <nav className={css.tabs} aria-label={t.navigation}>
        <Links places={PLACES.filter(({ tab }) => tab)} />
        <button type="button" className={css.link} popoverTarget="more">
          <Ellipsis size={19} />
          {t.more}
        </button>
        <div id="more" popover="auto" ref={more} className={css.more}>
          <Links places={PLACES.filter(({ tab }) => !tab)} onClick={() => more.current?.hidePopover()} />
          <Footer />
        </div>
      </nav>
    </>
  );
}
