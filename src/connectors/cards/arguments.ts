import { z } from 'zod';
import type { Caller } from '../../access/caller.js';
import { isTimeZone } from '../../cards/day.js';
import type { Position } from '../../cards/paging.js';
import { RATINGS } from '../../cards/schedule.js';
import { openWorkspace, type Workspace } from '../../cards/workspaces.js';
import type { Services } from '../services.js';

export const uuid = z.string().trim().toLowerCase().check(z.guid('Expected a UUID'));
export const rating = z.enum(RATINGS);
export const timeZone = z
  .string()
  .trim()
  .max(100)
  .refine(isTimeZone, 'Expected an IANA time zone, such as America/Sao_Paulo');
export const tagList = z.array(z.string().trim().min(1)).max(100);

export const cursor = z
  .string()
  .regex(/^\d{1,15}_[0-9a-f-]{36}$/, 'Expected the nextCursor of the page before')
  .transform((text): Position => ({ time: Number.parseInt(text, 10), id: text.slice(-36) }));

export const toCursor = (position?: Position) => (position ? `${position.time}_${position.id}` : null);

export interface Opened extends Services {
  caller: Caller;
  workspace: Workspace;
}

/** An operation's `run`, given the workspace that its input names, or else the caller's selected one. */
export const inWorkspace =
  <Input extends { workspaceId?: string }, Output>(work: (opened: Opened, input: Input) => Promise<Output>) =>
  async (services: Services, caller: Caller, input: Input) =>
    work({ ...services, caller, workspace: await openWorkspace(services.db, caller, input.workspaceId) }, input);
