import { lazy } from 'react';
import { Route } from 'wouter';

/** Each page is loaded on demand: this file is part of the first script. */
const PAGES = {
  '/cards': lazy(() => import('./browse/BrowsePage')),
  '/cards/decks': lazy(() => import('./decks/DecksPage')),
  '/cards/bin': lazy(() => import('./browse/BinPage')),
  '/cards/settings': lazy(() => import('./settings/SettingsPage')),
  '/review': lazy(() => import('./review/ReviewPage')),
  '/progress': lazy(() => import('./progress/ProgressPage')),
};

export const cardRoutes = Object.entries(PAGES).map(([path, page]) => (
  <Route key={path} path={path} component={page} />
));
