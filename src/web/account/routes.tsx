import { lazy } from 'react';
import { Route } from 'wouter';

const LinkPage = lazy(() => import('./LinkPage'));
const PAGES = {
  '/sign-in': lazy(() => import('./SignInPage')),
  '/claim': LinkPage,
  '/invite': LinkPage,
  '/reset': LinkPage,
  '/oauth/consent': lazy(() => import('./ConsentPage')),
};

/** The pages that have no frame. `/sign-in` gets the path to return to as `next`. */
export const accountRoutes = Object.entries(PAGES).map(([path, page]) => (
  <Route key={path} path={path} component={page} />
));
