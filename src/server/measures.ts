import { subscribe } from 'node:diagnostics_channel';
import type { FastifyInstance } from 'fastify';
import { sql } from 'kysely';
import { Counter, collectDefaultMetrics, Gauge, Histogram, Registry } from 'prom-client';
import { failingParts, PARTS } from '../care/readiness.js';
import type { Services } from '../connectors/services.js';
import { SECOND } from '../platform/clock.js';
import { JOB_ENDED, type JobEnded, LANES } from '../platform/queue/jobs.js';
import { workerCounter } from '../platform/queue/presence.js';

/** Routes by their pattern and reasons by their code, so that no label holds what a caller typed. */
function measureRequests(registers: Registry[], app: FastifyInstance, { audit }: Services) {
  const latency = new Histogram({
    name: 'lembra_request_seconds',
    help: 'Time to answer a request',
    labelNames: ['method', 'route', 'status'],
    buckets: [0.002, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 10],
    registers,
  });
  app.addHook('onResponse', ({ method, routeOptions }, { statusCode, elapsedTime }, done) => {
    latency.observe({ method, route: routeOptions.url ?? 'other', status: statusCode }, elapsedTime / SECOND);
    done();
  });
  const help = 'Calls by a token, key or connection that were refused';
  const refusals = new Counter({ name: 'lembra_refusals_total', help, labelNames: ['reason'], registers });
  // Over MCP a refusal may have the status 200, so they are counted where the gate records them.
  audit.onRefusal = (reason) => refusals.inc({ reason });
}

function measureJobs(registers: Registry[]) {
  const duration = new Histogram({
    name: 'lembra_job_seconds',
    help: 'Time that this process spent on one try of a job',
    labelNames: ['lane', 'outcome'],
    buckets: [0.1, 0.5, 1, 5, 15, 60, 300],
    registers,
  });
  subscribe(JOB_ENDED, (message) => {
    const { ms, ...labels } = message as JobEnded;
    duration.observe(labels, ms / SECOND);
  });
}

/** Of the whole installation, so every process gives the same. */
function measureBacklog(registers: Registry[], services: Services) {
  const { db, clock } = services;
  const gauge = (name: string, help: string) => new Gauge({ name, help, labelNames: ['lane'], registers });
  const depth = gauge('lembra_queue_depth', 'Jobs waiting or under way; for the lane "index", changes to be indexed');
  const age = gauge('lembra_queue_oldest_seconds', 'Age of the oldest of them');
  const workers = gauge('lembra_workers', 'Live processes that work on the lane');
  return async () => {
    for (const each of [depth, age, workers]) each.reset();
    const { rows } = await sql<{ lane: string; count: number; oldest: number | null }>`
      select lane, count(*) as count, min(created_at) as oldest from jobs group by lane
      union all select 'index', count(*), min(created_at) from index_outbox`.execute(db);
    const workersOn = await workerCounter(services);
    for (const lane of [...LANES, 'index']) {
      const { count = 0, oldest } = rows.find((row) => row.lane === lane) ?? {};
      depth.set({ lane }, count);
      age.set({ lane }, oldest ? (clock() - oldest) / SECOND : 0);
    }
    for (const lane of LANES) workers.set({ lane }, workersOn(lane));
  };
}

/** Starts measuring. The function returned gives Prometheus's text, whichever parts are away. */
export function measure(services: Services, app?: FastifyInstance) {
  const registry = new Registry();
  const registers = [registry];
  collectDefaultMetrics({ register: registry });
  if (app) measureRequests(registers, app, services);
  measureJobs(registers);
  const readBacklog = measureBacklog(registers, services);
  const up = new Gauge({ name: 'lembra_part_up', help: 'Whether a part answers', labelNames: ['part'], registers });
  return async () => {
    const [failing] = await Promise.all([failingParts(services), readBacklog().catch(() => {})]);
    for (const part of PARTS) up.set({ part }, Number(!failing.includes(part)));
    return registry.metrics();
  };
}
