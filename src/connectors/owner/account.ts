import { z } from 'zod';
import { changeAccount, describeAccount, isFirstAccount } from '../../access/accounts.js';
import type { Caller } from '../../access/caller.js';
import { cancelInvitation, createInvitation, listInvitations } from '../../access/links.js';
import { LOCALES } from '../../platform/database/tables/accounts.js';
import { LembraError } from '../../platform/errors.js';
import { operation } from '../operation.js';
import type { Services } from '../services.js';
import { byId, nothing } from './shapes.js';

const permission = 'owner';
const locale = z.enum(LOCALES);
const account = z.object({
  id: z.string(),
  email: z.string(),
  locale,
  hasPassword: z.boolean(),
  mayInvite: z.boolean(),
});
const invitation = z.object({ id: z.string(), email: z.string(), expiresAt: z.string() });

async function requireHost({ db }: Services, { ownerId }: Caller) {
  if (await isFirstAccount(db, ownerId)) return;
  throw new LembraError('forbidden', 'Only the first account of this installation invites people.');
}

export const accountOperations = [
  operation({
    name: 'get_account',
    route: 'GET /account',
    description: 'The signed-in account.',
    permission,
    input: z.strictObject({}),
    output: account,
    run: ({ db }, { ownerId }) => describeAccount(db, ownerId),
  }),
  operation({
    name: 'edit_account',
    route: 'PATCH /account',
    description: 'Sets the language of the web app and of mail.',
    permission,
    input: z.strictObject({ locale }),
    output: account,
    run: ({ db }, { ownerId }, change) => changeAccount(db, ownerId, change).then(() => describeAccount(db, ownerId)),
  }),
  operation({
    name: 'list_invitations',
    route: 'GET /invitations',
    description: 'The invitations that are still open.',
    permission,
    input: z.strictObject({}),
    output: z.object({ invitations: z.array(invitation) }),
    run: (services, owner) =>
      requireHost(services, owner).then(async () => ({ invitations: await listInvitations(services) })),
  }),
  operation({
    name: 'create_invitation',
    route: 'POST /invitations',
    description: 'Gives a one-time link, shown once, with which that person opens an account.',
    permission,
    status: 201,
    input: z.strictObject({ email: z.string().max(1000) }),
    output: invitation.extend({ link: z.string() }),
    run: (services, owner, { email }) => requireHost(services, owner).then(() => createInvitation(services, email)),
  }),
  operation({
    name: 'cancel_invitation',
    route: 'DELETE /invitations/:id',
    description: 'Cancels an invitation.',
    permission,
    input: byId,
    output: nothing,
    async run(services, owner, { id }) {
      await requireHost(services, owner);
      await cancelInvitation(services.db, id);
      return {};
    },
  }),
] as const;
