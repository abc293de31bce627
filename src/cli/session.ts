import { actAsOwner, type Caller } from '../access/caller.js';
import { chooseAccount } from '../connectors/accounts.js';
import { openServices, type Services } from '../connectors/services.js';
import { readSettings } from '../platform/settings.js';
import type { Options } from './output.js';

export async function withServices<Result>(work: (services: Services) => Promise<Result>) {
  const services = await openServices(readSettings());
  return work(services).finally(services.close);
}

/** Runs a command as the account that `--user` names. */
export const asUser = <Result>({ user }: Options, work: (services: Services, owner: Caller) => Promise<Result>) =>
  withServices(async (services) => work(services, actAsOwner((await chooseAccount(services, user)).id)));

/** Resolves at the first SIGINT or SIGTERM. A second one ends the process at once. */
export const stopSignal = () =>
  new Promise<void>((resolve) => {
    for (const signal of ['SIGINT', 'SIGTERM']) process.once(signal, () => resolve());
  });
