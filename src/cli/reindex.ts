import { reindex } from '../search/maintenance.js';
import { type Options, print } from './output.js';
import { withServices } from './session.js';

export const rebuild = (flags: Options) =>
  withServices(async (services) => {
    const { memories } = await reindex(services);
    print(flags, { ok: true, problems: [], memories }, `Indexed ${memories} memories.`);
  });
