import type { FastifyInstance } from 'fastify';
import { claimSecret } from '../../access/claim.js';
import { linkTo } from '../../access/links.js';
import type { Services } from '../../connectors/services.js';
import { agentLoginRoutes } from './agent-login.js';
import { consentDoors } from './consent.js';
import { type DoorRoutes, serveDoors } from './door.js';
import { mailDoors } from './mail.js';
import { oauthRoutes } from './oauth.js';
import { signInDoors } from './sign-in.js';

const doors = [...signInDoors, ...mailDoors, ...consentDoors] as const;

/** The calls under `/api/auth`, as the web app's client is checked against them. */
export type AuthRoutes = DoorRoutes<typeof doors>;

/** Signing in, and the OAuth authorisation server. */
export async function authRoutes(app: FastifyInstance, services: Services) {
  serveDoors(app, services, doors);
  oauthRoutes(app, services);
  agentLoginRoutes(app, services);
}

/** The one-time link that claims the first account, while nobody has. */
export async function claimLink({ db, settings }: Services): Promise<string | undefined> {
  const secret = await claimSecret(db);
  return secret && linkTo(settings, 'claim', secret);
}
