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

export const search = ({ profile, folder, large }) =>
  withServer(profile, async (app) => {
    const paths = write(app, USUAL, { folder, seed: 1 });
    let first;
    const importMs = await timed(async () => {
      [first] = await app.command('import', ...paths);
    });
    const baseline = searchBaseline(app.env);
    const library = [...books(USUAL, { folder, seed: 1 })];
    for (const pages of library) await baseline.add(pages);
    await baseline.ready?.();
    const random = seeded(7);
    const asked = Array.from({ length: QUESTIONS }, (_, i) => question(library[i % library.length], random));
    const base = { name: baseline.name, ms: median(await times(asked, baseline.search)) };
    await baseline.close();

    const medianAs = async (token) => {
      await times(asked, (query) => app.search(token, query));
      return median(await times(asked, (query) => app.search(token, query)));
    };
    const [{ token: narrow }] = await app.command('token', 'create', '--memories', first.memoria_id);
    const rows = [
      { work: 'import 100,000 chunks of text', ours: importMs / 1000, unit: 's' },
      ...(await faces(app, asked, base)),
    ];
    const usual = await medianAs(app.key);
    rows.push({
      work: 'search scoped to one memory / unscoped',
      ours: await medianAs(narrow),
      baseline: usual,
      unit: 'ms',
    });
    rows.push(...(await underLoad(app, asked, write(app, USUAL / 4, { folder, seed: 2 }))));
    rows.push({ work: 'peak memory of the server', ours: (await app.probe()).peakMb, unit: 'MB' });
    if (!large) return rows;

    await app.command('import', ...write(app, USUAL * 8.75, { folder, seed: 3 }));
    const tenfold = await medianAs(app.key);
    return [
      ...rows,
      { work: 'search at 1,000,000 chunks / at 100,000', ours: tenfold, baseline: usual, unit: 'ms' },
      {
        work: 'at 1,000,000, scoped to one memory / unscoped',
        ours: await medianAs(narrow),
        baseline: tenfold,
        unit: 'ms',
      },
      { work: 'peak memory of the server at 1,000,000', ours: (await app.probe()).peakMb, unit: 'MB' },
    ];
  });
