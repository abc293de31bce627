import type { AuthRoutes } from '../../server/auth/routes.js';
import { request } from '../api/client';

type AuthRoute = keyof AuthRoutes;
export type AuthOutput<R extends AuthRoute> = AuthRoutes[R]['output'];

/** Calls one of the routes under `/api/auth`. */
export function auth<R extends AuthRoute>(route: R, input: AuthRoutes[R]['input']) {
  const [method = '', path] = route.split(' ');
  return request<AuthOutput<R>>(method, `/api/auth${path}`, method === 'GET' ? undefined : input);
}
