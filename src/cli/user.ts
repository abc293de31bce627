import { listAccounts } from '../access/accounts.js';
import { openAccount } from '../connectors/accounts.js';
import { type Options, print } from './output.js';
import { withServices } from './session.js';

export const createUser = (flags: Options, email: string) =>
  withServices(async (services) => {
    const account = await openAccount(services, email);
    print(flags, account, `Created the account ${account.email}.`);
  });

export const listUsers = (flags: Options) =>
  withServices(async ({ db }) => {
    for (const account of await listAccounts(db)) print(flags, account, `${account.id}  ${account.email}`);
  });
