import { listAccounts } from '../access/accounts.js';
import { createInvitation, createResetLink } from '../access/links.js';
import { chooseAccount, openAccount } from '../connectors/accounts.js';
import { type Options, print, tell } from './output.js';
import { withServices } from './session.js';

export const createUser = (flags: Options, email: string) =>
  withServices(async (services) => {
    const account = await openAccount(services, email);
    print(flags, account, `Created the account ${account.email}. "lembra user reset" gives it a password.`);
  });

export const listUsers = (flags: Options) =>
  withServices(async ({ db }) => {
    for (const account of await listAccounts(db)) print(flags, account, `${account.id}  ${account.email}`);
  });

function printLink(flags: Options, { email, link, expiresAt }: { email: string; link: string; expiresAt: string }) {
  print(flags, { email, link, expiresAt }, link);
  if (!flags.json) tell(`Give this link to ${email} only. It works once, until ${expiresAt}.`);
}

export const inviteUser = (flags: Options, email: string) =>
  withServices(async (services) => printLink(flags, await createInvitation(services, email)));

export const resetUser = (flags: Options, email: string) =>
  withServices(async (services) =>
    printLink(flags, await createResetLink(services, await chooseAccount(services, email))),
  );
