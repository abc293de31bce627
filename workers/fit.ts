import { actAsOwner } from '../src/access/caller.js';
import { recordFailedFit, runFit } from '../src/cards/tuning/fit.js';
import { openWorkspace } from '../src/cards/workspaces.js';
import type { Handler, Run } from './runner.js';

const workspaceOf = ({ services, job }: Run) => openWorkspace(services.db, actAsOwner(job.owner_id), job.subject);

/** Fits the scheduler to a workspace's history. */
export const fitHandler: Handler = {
  work: async (run) => runFit(run.services, await workspaceOf(run), run),
  async failed(run, { code, message }) {
    if (code !== 'workspace_not_found') await recordFailedFit(run.services, await workspaceOf(run), message);
  },
};
