import type { ComponentType } from 'react';
import { useApi } from '../api/queries';
import { Loaded } from '../ui/Loaded';
import { createStore } from '../ui/store';
import type { Workspace } from './shapes';

const STORED = 'lembra-workspace';
const chosen = createStore(localStorage.getItem(STORED));

/** The choice is this browser's. Each assistant has its own. */
export function chooseWorkspace(workspaceId: string) {
  localStorage.setItem(STORED, workspaceId);
  chosen.set(workspaceId);
}

/** A query whose data is the chosen workspace, or else the oldest. */
export function useWorkspace() {
  const { data, error, refetch } = useApi('GET /workspaces', {}, { staleTime: 5000 });
  const id = chosen.useValue();
  const all = data?.workspaces ?? [];
  return { data: all.find(({ workspaceId }) => workspaceId === id) ?? all[0], all, error, refetch };
}

/** A page of the chosen workspace, which starts afresh when another is chosen. */
export const inWorkspace = (Page: ComponentType<{ workspace: Workspace }>) =>
  function InWorkspace() {
    return (
      <Loaded query={useWorkspace()}>
        {(workspace) => <Page key={workspace.workspaceId} workspace={workspace} />}
      </Loaded>
    );
  };
