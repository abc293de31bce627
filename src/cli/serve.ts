import { startWorker } from '../../workers/worker.js';
import { SECOND } from '../platform/clock.js';
import { LembraError } from '../platform/errors.js';
import { buildApp } from '../server/app.js';
import { claimLink } from '../server/auth/routes.js';
import { startMetrics } from '../server/metrics.js';
import { type Options, print } from './output.js';
import { stopSignal, withServices } from './session.js';

const DRAIN_MS = 5 * SECOND;

export const serve = (options: Options & { worker: boolean }) =>
  withServices(async (services) => {
    const { host, port, publicUrl: url, dataDir, server } = services.settings;
    const stop = stopSignal();
    const app = buildApp(services);
    const stops = [await startMetrics(services, app)];
    try {
      await app.listen({ host, port }).catch((cause) => {
        if (cause.syscall !== 'listen' && cause.syscall !== 'getaddrinfo') throw cause;
        throw new LembraError(
          'conflict',
          `Cannot listen on ${host}:${port} (${cause.code}). Change LEMBRA_HOST or LEMBRA_PORT.`,
        );
      });
      if (options.worker) stops.push(await startWorker(services));
      const claim = await claimLink(services);
      const next = claim
        ? `Next, create your account with this one-time link:\n  ${claim}`
        : 'Open it to import sources and connect an assistant.';
      print(
        options,
        { url, claim },
        `Lembra is at ${url} (${server ? 'server profile' : `data in ${dataDir}`}).\n${next}`,
      );
      await stop;
    } finally {
      setTimeout(() => app.server.closeAllConnections(), DRAIN_MS).unref();
      await Promise.all([app.close(), ...stops.map((end) => end())]);
    }
  });
