import { Route } from 'wouter';
import { Logo } from '../ui/Logo';

/** The pages that need no session, and have no frame. `/sign-in` gets the path to return to as `next`. */
export const accountRoutes = ['/sign-in', '/claim', '/invite', '/reset', '/oauth/consent'].map((path) => (
  <Route key={path} path={path} component={Logo} />
));
