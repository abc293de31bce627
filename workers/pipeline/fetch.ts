import { setTimeout as sleep } from 'node:timers/promises';
import { forward } from '../../src/library/forwarding.js';
import type { Upload } from '../../src/library/import-jobs.js';
import { findTwin } from '../../src/library/imports.js';
import { SECOND } from '../../src/platform/clock.js';
import { saveFile } from '../../src/platform/files/save.js';
import type { Run } from '../runner.js';
import { download } from '../sources/download.js';
import { expandList } from './lists.js';
import { importHandler } from './step.js';

const FETCHES_A_SECOND = 4;

/** However many people and workers want pages of one host, it is asked only so often. */
async function waitForHost({ services, signal }: Run, link: string) {
  const take = () => services.limiter.take(`host:${new URL(link).host}`, FETCHES_A_SECOND, SECOND);
  for (let wait = await take(); wait; wait = await take()) await sleep(wait, undefined, { signal });
}

export const fetchHandler = importHandler(async (step, memory) => {
  const { services, signal } = step.run;
  const link = memory.url ?? memory.origin;
  await waitForHost(step.run, link);
  step.run.siding?.waiting();
  const fetched = await download(services.settings, link, signal);
  if ('links' in fetched) return expandList(step, memory, fetched);
  const { body, ...about } = fetched;
  const { hash } = await saveFile(services, memory.owner_id, 'originals', body);
  const upload = JSON.stringify({ ...about, hash } satisfies Upload);

  const original = await step.commit(async (within) => {
    const twin = await findTwin(within.db, step.owner, 'file_key', hash);
    const other = twin && twin.id !== memory.id ? twin : undefined;
    // Two videos may have the same captions, and two links the same error page: neither makes them one memory.
    if (other && other.revision > 0 && memory.revision === 0 && memory.source !== 'video') return other;
    await step.handOver(within, memory, 'extract', { upload, file_key: other ? null : hash });
    return undefined;
  });
  if (original) await step.end((within) => forward(within, memory, [{ link, memoryId: original.id, duplicate: true }]));
});
