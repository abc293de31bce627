import { Button } from '@mantine/core';
import { Compass } from 'lucide-react';
import { lazy, Suspense } from 'react';
import { Link, Route, Switch } from 'wouter';
import { accountRoutes } from '../account/routes';
import { cardRoutes } from '../cards/routes';
import { Empty } from '../ui/Empty';
import { Loading } from '../ui/Loaded';
import { CrashGuard } from './CrashGuard';
import { Frame } from './Frame';
import { t } from './messages';
import { SignedIn } from './SignedIn';

const IntegrationsPage = lazy(() => import('../integrations/IntegrationsPage'));
const AccountPage = lazy(() => import('../account/AccountPage'));

export function App() {
  return (
    <CrashGuard>
      <Suspense fallback={<Loading />}>
        <Switch>
          {accountRoutes}
          <Route>
            <SignedIn>
              <Frame>
                <Switch>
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
            </SignedIn>
          </Route>
        </Switch>
      </Suspense>
    </CrashGuard>
  );
}
