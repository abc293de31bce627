import { readFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { book, measure } from './extraction.mjs';
import { must, timed, withServer } from './measure.mjs';

const WAYS = {
  'the command': (app, path) => app.command('import', path),
  async REST(app, path) {
    const { id } = (await must(app.upload(app.key, 'POST /imports/file', 'book.pdf', readFileSync(path)))).body.memory;
    for (let status; status !== 'ready'; await sleep(50)) {
      ({ status } = (await must(app.api(app.key, `GET /memories/${id}`))).body);
    }
  },
};

/** From a PDF to searchable, in a server that has just started, against a process that only has pdf.js read its text. */
export async function imports({ profile, large }) {
  const rows = [];
  for (const pages of large ? [200, 2000] : [200]) {
    const bytes = await book(pages);
    for (const [way, run] of Object.entries(WAYS)) {
      await withServer(profile, async (app) => {
        const path = app.file('book.pdf', bytes);
        await app.probe();
        const ours = await timed(() => run(app, path));
        const { peakMb, blockedMs } = await app.probe();
        const baseline = await timed(() => measure('barePdf', [path]));
        rows.push({
          work: `${pages} pages through ${way} / bare pdf.js`,
          ours: ours / 1000,
          baseline: baseline / 1000,
          unit: 's',
        });
        if (way !== 'REST') return;
        rows.push({ work: `peak memory of the server, ${pages} pages`, ours: peakMb, unit: 'MB' });
        rows.push({ work: `longest block of the event loop, ${pages} pages`, ours: blockedMs, unit: 'ms' });
      });
    }
  }
  return rows;
}
