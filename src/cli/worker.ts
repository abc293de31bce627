import { startWorker } from '../../workers/worker.js';
import { LembraError } from '../platform/errors.js';
import { LANES } from '../platform/queue/jobs.js';
import { startMetrics } from '../server/metrics.js';
import { type Options, print } from './output.js';
import { stopSignal, withServices } from './session.js';

export async function work(options: Options & { lanes?: string[]; concurrency?: number }) {
  const lanes = LANES.filter((lane) => options.lanes?.includes(lane) ?? true);
  if (options.lanes && (!lanes.length || lanes.length < new Set(options.lanes).size)) {
    throw new LembraError('invalid_argument', `--lanes takes some of: ${LANES.join(', ')}.`);
  }
  await withServices(async (services) => {
    const stop = stopSignal();
    const stops = [
      await startMetrics(services),
      await startWorker(services, { lanes, concurrency: options.concurrency }),
    ];
    print(options, { lanes }, `Working on: ${lanes.join(', ')}.`);
    await stop;
    await Promise.all(stops.map((end) => end()));
  });
}
