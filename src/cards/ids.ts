import { createHash, randomUUID } from 'node:crypto';

export const UUID = /^[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}$/;

const dashed = (hex: string) => hex.replace(/^(.{8})(.{4})(.{4})(.{4})(.{12}).*/, '$1-$2-$3-$4-$5');

let last = { time: 0, count: 0 };

/** A version 7 UUID. They rise, so cards made in one instant are studied in the order in which they were written. */
export function nextId() {
  const now = Date.now();
  if (now > last.time) last = { time: now, count: 0 };
  else if (++last.count > 0xfff) last = { time: last.time + 1, count: 0 };
  const time = last.time.toString(16).padStart(12, '0');
  return `${time.slice(0, 8)}-${time.slice(8)}-7${last.count.toString(16).padStart(3, '0')}${randomUUID().slice(18)}`;
}

/** Stands for one connection in one workspace. It is worked out, so that reads need store nothing. */
export function replicaId(connection: string | null, workspaceId: string) {
  const hex = createHash('sha256').update(`${connection}:${workspaceId}`).digest('hex');
  return dashed(`${hex.slice(0, 12)}8${hex.slice(13, 16)}8${hex.slice(17)}`);
}
