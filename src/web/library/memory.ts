import type { Output } from '../api/client';

export type Memory = Output<'GET /memories/:id'>;
export type Source = Memory['source'];

export const isImporting = ({ status }: Memory) => status === 'queued' || status === 'working';
