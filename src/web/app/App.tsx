import { Button } from '@mantine/core';
import { Compass } from 'lucide-react';
import { lazy, Suspense } from 'react';
import { Link, Route, Switch } from 'wouter';
import { accountRoutes } from '../account/routes';
import { cardRoutes } from '../cards/routes';
import { LibraryPage } from '../library/LibraryPage';
import { Empty } from '../ui/Empty';
import { Loading } from '../ui/Loaded';
import { CrashGuard } from './CrashGuard';
import { Frame } from './Frame';
import { t } from './messages';
import { SignedIn } from './SignedIn';

const BinPage = lazy(() => import('../library/BinPage'));
const SearchPage = lazy(() => import('../search/SearchPage'));
const ItemsPage = lazy(() => import('../items/ItemsPage'));
const ReaderPage = lazy(() => import('../reader/ReaderPage'));
const IntegrationsPage = lazy(() => import('../integrations/IntegrationsPage'));
const AccountPage = lazy(() => import('../account/AccountPage'));

const framed = (
  <Frame>
    <Switch>
      <Route path="/" component={LibraryPage} />
      <Route path="/bin" component={BinPage} />
      <Route path="/search" component={SearchPage} />
      <Route path="/items" component={ItemsPage} />
      {cardRoutes}
      <Route path="/integrations" component={IntegrationsPage} />
      <Route path="/account" component={AccountPage} />
      <Route>
        <Empty icon={Compass} title={t.notFound}>
          <Button component={Link} href="/">
            {t.toLibrary}
          </Button>
        </Empty>
      </Route>
    </Switch>
  </Frame>
);

export function App() {
  return (
    <CrashGuard>
      <Suspense fallback={<Loading />}>
        <Switch>
          {accountRoutes}
          <Route>
            <SignedIn>
              <Switch>
                <Route path="/r/:passage" component={ReaderPage} />
                <Route path="/m/:memory" component={ReaderPage} />
                <Route>{framed}</Route>
              </Switch>
            </SignedIn>
          </Route>
        </Switch>
      </Suspense>
    </CrashGuard>
  );
}
