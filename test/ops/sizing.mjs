// `node test/ops/sizing.mjs [BOOKS]`: what a page and a search cost on the server profile, part by part. Linux only.
import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { startScratchStack } from '../../dist/scripts/services/scratch.js';
import { books, question, seeded } from '../bench/corpus.mjs';
import { pdf, scan } from '../support/documents.js';
import { newEnvironment } from '../support/environment.js';
import { launch, lembra, serve } from '../support/processes.js';

const BOOKS = Number(process.argv[2] ?? 32);
const ROUNDS = 4;
const SEARCHES = 300;
const TICK_MS = 10;

/** Of a process, its living children and those that have ended. */
function cpuMs(pid) {
  try {
    const ticks = readFileSync(`/proc/${pid}/stat`, 'utf8').split(') ')[1].split(' ').slice(11, 15);
    const children = readFileSync(`/proc/${pid}/task/${pid}/children`, 'utf8').match(/\d+/g) ?? [];
    return [...ticks.map((count) => count * TICK_MS), ...children.map(cpuMs)].reduce((a, b) => a + b);
  } catch {
    return 0;
  }
}
const bytesIn = (path) => Number.parseInt(execFileSync('du', ['-sB1', path]), 10);
const linesOf = (text, width) => text.match(new RegExp(`\\S.{0,${width}}(?= |$)`, 'g'));

const stack = await startScratchStack();
Object.assign(process.env, stack.testEnv);
const { env, folder, remove } = await newEnvironment({ LEMBRA_RATE_LIMIT: '100000000' }, 'server');
const api = await serve(env, '--no-worker');
const worker = launch(env, 'worker');
await once(worker.child.stdout, 'data');
const processes = {
  api: api.child,
  worker: worker.child,
  postgres: stack.postgres,
  meilisearch: stack.meilisearch,
  redis: stack.redis,
};
const folders = {
  postgres: join(stack.folder, 'postgres/data/base'),
  meilisearch: join(stack.folder, 'meilisearch/indexes'),
};

const read = (parts, how) => Object.entries(parts).map(([name, part]) => [name, how(part)]);

/** Prints what `work` costs for each of its `count` units. */
async function cost(what, count, work) {
  const now = () => [
    ...read(processes, ({ pid }) => cpuMs(pid)),
    ...read(folders, bytesIn).map(([name, size]) => [`${name} KB`, size / 1024]),
  ];
  const before = now();
  await work();
  const spent = now().map(([name, value], i) => `${name} ${((value - before[i][1]) / count).toFixed(2)}`);
  console.log(`${what}: ${spent.join(', ')}`);
}

async function newAccount(email) {
  await lembra(env, 'user', 'create', email);
  return (await lembra(env, 'token', 'create', '--user', email)).lines[0].token;
}

async function importAll(email, contents) {
  const paths = contents.map((_, i) => join(folder, `source-${i}`));
  for (const [i, content] of contents.entries()) writeFileSync(paths[i], content);
  const { code, stdout } = await lembra(env, 'import', ...paths, '--user', email);
  if (code !== 0) throw new Error(stdout);
}

try {
  console.log('Milliseconds of CPU, and kilobytes of disk.');
  let held = 0;
  for (let round = 1; round <= ROUNDS; round++) {
    const email = `reader${round}@example.test`;
    const token = await newAccount(email);
    const source = books(Number.POSITIVE_INFINITY, { seed: round });
    const shelf = Array.from({ length: BOOKS / ROUNDS }, () => source.next().value);
    const pages = shelf.flat();
    const files = [];
    for (const book of shelf) files.push(await pdf(book.map((page) => linesOf(page, 85))));
    const size = Math.round(pages.join('').length / pages.length);
    await cost(`a PDF page of ${size} characters, onto ${held} pages`, pages.length, () => importAll(email, files));
    held += pages.length;
    const random = seeded(round);
    const searches = async () => {
      for (let n = 0; n < SEARCHES; n++) await api.search(token, question(pages, random));
    };
    await searches();
    await cost(`a search of ${pages.length} pages among ${held}`, SEARCHES, searches);
    await cost('a text of one page', 5, async () => {
      for (const page of source.next().value.slice(0, 5)) await importAll(email, [page]);
    });
  }
  const scans = books(1)
    .next()
    .value.slice(0, 4)
    .map((page) => scan(linesOf(page, 70)));
  await cost('a scanned page', scans.length, () => importAll('reader1@example.test', scans));
  await cost('an idle second', 10, () => new Promise((resolve) => setTimeout(resolve, 10_000)));
  const resident = ({ pid }) =>
    Math.round(/VmHWM:\s+(\d+)/.exec(readFileSync(`/proc/${pid}/status`, 'utf8'))[1] / 1024);
  console.log(
    `peak memory, MB: ${read(processes, resident)
      .map((pair) => pair.join(' '))
      .join(', ')}`,
  );
} finally {
  await Promise.all([api.stop(), worker.stop()]);
  await remove().finally(stack.stop);
}
