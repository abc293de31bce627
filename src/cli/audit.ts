import { recentCalls } from '../access/audit.js';
import { type Options, print } from './output.js';
import { asUser } from './session.js';

export const audit = (flags: Options & { limit: number }) =>
  asUser(flags, async ({ db }, owner) => {
    for (const call of await recentCalls(db, owner, { limit: flags.limit, unowned: true })) {
      const { at, token, route, tool, status, reason, results } = call;
      print(
        flags,
        call,
        `${at}  ${token?.slice(0, 8) ?? '-'.padEnd(8)}  ${status}  ${tool ?? route}  ${reason ?? `${results} results`}`,
      );
    }
  });
