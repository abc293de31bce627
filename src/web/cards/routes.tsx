import { Route } from 'wouter';
import { Page } from '../ui/Page';

/** Shown inside the frame. Load each page with `lazy`: this file is part of the first script. */
export const cardRoutes = ['/cards/*?', '/review', '/progress'].map((path) => (
  <Route key={path} path={path}>
    <Page title="Cards" />
  </Route>
));
