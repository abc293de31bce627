import { searchBaseline } from './baselines.mjs';
import { books, question, seeded } from './corpus.mjs';
import { median, must, percentile, timed, times, withServer } from './measure.mjs';

const USUAL = 100_000;
const QUESTIONS = 200;

const write = (app, chunks, source) =>
  Array.from(books(chunks, source), (pages, i) => app.file(`${source.seed}/book ${i}.txt`, pages.join('\f')));

async function faces(app, asked, base) {
  const calls = {
    REST: (query) => app.search(app.key, query),
    MCP: (query) => must(app.tool(app.key, 'buscar_memorias', { query })),
    'the web app': (query) => must(app.api(app.key, `GET /search?query=${encodeURIComponent(query.slice(0, -3))}`)),
  };
  const rows = [];
  const cpu = {};
  for (const [face, call] of Object.entries(calls)) {
    for (let round = 0; round < 3; round++) await times(asked, call);
    const before = await app.probe();
    rows.push({
      work: `search through ${face} / ${base.name}`,
      ours: median(await times(asked, call)),
      baseline: base.ms,
      unit: 'ms',
    });
    cpu[face] = ((await app.probe()).cpuMs - before.cpuMs) / asked.length;
  }
  const command = median(await times(asked.slice(0, 5), (query) => app.command('search', query)));
  return [
    ...rows,
    { work: 'CPU of a search through MCP / through REST', ours: cpu.MCP, baseline: cpu.REST, unit: 'ms' },
    { work: 'search through the command, start included', ours: command, unit: 'ms' },
  ];
}

/** Searches for as long as an import keeps the workers busy. */
async function underLoad(app, asked, paths) {
  const search = (query) => app.search(app.key, query);
  const idle = await times(asked, search);
  const busy = [];
  let importing = true;
  await app.probe();
  const imported = app.command('import', ...paths).finally(() => {
    importing = false;
  });
  for (let i = 0; importing; i++) busy.push(await timed(() => search(asked[i % asked.length])));
  await imported;
  return [
    {
      work: '95th percentile while importing / idle',
      ours: percentile(busy, 0.95),
      baseline: percentile(idle, 0.95),
      unit: 'ms',
    },
    { work: 'longest block of the event loop while importing', ours: (await app.probe()).blockedMs, unit: 'ms' },
  ];
}

/** A baseline that finds nothing is quick, and would pass for speed. */
async function timeBaseline(app, library, asked) {
  const baseline = searchBaseline(app.env);
  for (const pages of library) await baseline.add(pages);
  await baseline.ready?.();
  await times(asked.slice(0, baseline.warmUp), baseline.search);
  let answered = 0;
  const ask = async (query) => (await baseline.search(query)).length && answered++;
  const ms = median(await times(asked, ask));
  if (answered < 0.9 * asked.length) throw new Error(`The baseline answered only ${answered} questions.`);
  await baseline.close();
  return { name: baseline.name, ms };
}

/** The medians for a token scoped to one memory and for the whole library. They take turns, after a round to warm up. */
async function scopedAndNot(app, narrow, asked) {
  const [scoped, whole] = [[], []];
  for (const query of [...asked, ...asked]) {
    scoped.push(await timed(() => app.search(narrow, query)));
    whole.push(await timed(() => app.search(app.key, query)));
  }
  return { ours: median(scoped.slice(asked.length)), baseline: median(whole.slice(asked.length)), unit: 'ms' };
}

export const search = ({ profile, folder, large }) =>
  withServer(profile, async (app) => {
    const importSeconds = async (paths) => (await timed(() => app.command('import', ...paths))) / 1000;
    const paths = write(app, USUAL, { folder, seed: 1 });
    const rows = [{ work: 'import 100,000 chunks of text', ours: await importSeconds(paths), unit: 's' }];
    const [first] = await app.command('import', paths[0]);
    const [{ token: narrow }] = await app.command('token', 'create', '--memories', first.memoria_id);
    const library = [...books(USUAL, { folder, seed: 1 })];
    const random = seeded(7);
    const about = (some) => Array.from({ length: QUESTIONS }, (_, i) => question(some[i % some.length], random));
    const [asked, askedOfFirst] = [about(library), about(library.slice(0, 1))];
    rows.push(...(await faces(app, asked, await timeBaseline(app, library, asked))));

    async function measureScopes(size) {
      const [own, others] = [await scopedAndNot(app, narrow, askedOfFirst), await scopedAndNot(app, narrow, asked)];
      rows.push({ work: `at ${size}, scoped to one memory / unscoped, asking about it`, ...own });
      rows.push({ work: `at ${size}, scoped to one memory / unscoped, asking about others`, ...others });
      return others.baseline;
    }
    const usual = await measureScopes('100,000');
    rows.push(...(await underLoad(app, asked, write(app, USUAL / 4, { folder, seed: 2 }))));
    rows.push({ work: 'peak memory of the server', ours: (await app.probe()).peakMb, unit: 'MB' });
    if (!large) return rows;

    const more = write(app, USUAL * 8.75, { folder, seed: 3 });
    rows.push({ work: 'import 875,000 chunks more', ours: await importSeconds(more), unit: 's' });
    const tenfold = await measureScopes('1,000,000');
    return [
      ...rows,
      { work: 'search at 1,000,000 chunks / at 100,000', ours: tenfold, baseline: usual, unit: 'ms' },
      { work: 'peak memory of the server at 1,000,000', ours: (await app.probe()).peakMb, unit: 'MB' },
    ];
  });
