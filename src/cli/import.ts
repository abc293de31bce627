import { existsSync } from 'node:fs';
import { startWorker } from '../../workers/worker.js';
import type { Caller } from '../access/caller.js';
import type { Services } from '../connectors/services.js';
import { type ImportOptions, importFile, importLink } from '../library/imports.js';
import { SECOND } from '../platform/clock.js';
import { asLembraError, LembraError } from '../platform/errors.js';
import { workerCounter } from '../platform/queue/presence.js';
import { repeat } from '../platform/repeat.js';
import { withLocalFile } from './files.js';
import { ImportWatch } from './import-watch.js';
import { expandInput, isLink } from './inputs.js';
import type { Options } from './output.js';
import { asUser } from './session.js';

type Flags = Options & ImportOptions & { url?: string };

async function accept(services: Services, owner: Caller, input: string, flags: Flags) {
  if (isLink(input) && !existsSync(input))
    return importLink(services, owner, input.includes('://') ? input : `https://${input}`, flags);
  return withLocalFile(services.settings, input, (file) => importFile(services, owner, file, flags));
}

/** Works on whichever lanes no other process does, from the start or from when that process dies. */
function standIn(services: Services) {
  const stops: (() => Promise<void>)[] = [];
  const check = async () => {
    const workersOn = await workerCounter(services);
    const lanes = (['fetch', 'extract', 'ocr'] as const).filter((lane) => !workersOn(lane));
    if (lanes.length) stops.push(await startWorker(services, { lanes, passing: true }));
  };
  const stopChecking = repeat(SECOND, check, (err) => services.log.warn({ err }, 'could not look for workers'));
  return () => stopChecking().then(() => Promise.all(stops.map((stop) => stop())));
}

export async function importInputs(flags: Flags, given: string[]) {
  if ((flags.title || flags.url) && given.length > 1) {
    throw new LembraError('invalid_argument', '--title and --url go with a single input.');
  }
  const password = flags.password ?? process.env.LEMBRA_PDF_PASSWORD;
  await asUser(flags, async (services, owner) => {
    const watch = new ImportWatch(services, owner, flags);
    const failed = (input: string) => (error: unknown) => watch.fail(input, asLembraError(error).message);
    const stop = standIn(services);
    try {
      for (const argument of given) {
        const { inputs = [], collection } = (await expandInput(argument).catch(failed(argument))) ?? {};
        const options = collection ? { password, collection: flags.collection ?? collection } : { ...flags, password };
        for (const input of inputs) {
          await accept(services, owner, input, options).then(
            (accepted) => watch.add({ ...accepted, input }),
            failed(input),
          );
        }
      }
      while (watch.pending) await watch.look();
    } finally {
      await stop();
    }
  });
}
