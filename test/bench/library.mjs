import { setTimeout as sleep } from 'node:timers/promises';
import { books } from './corpus.mjs';
import { median, must, timed, times, withServer } from './measure.mjs';

const ROUNDS = Array.from({ length: 51 });

/** Every other call of the library, among 1,000 memories and among ten times as many. */
export const library = ({ profile, large }) =>
  withServer(profile, async (app) => {
    const [pages] = books(1);
    const { key } = app;
    let count = 0;
    let memoryId;
    async function growTo(size) {
      for (; count < size; count++) {
        const text = `Lecture ${count}. ${pages[count % pages.length]}`;
        memoryId = (await must(app.upload(key, 'POST /imports/file', `Lecture ${count}.txt`, text))).body.memory.id;
      }
      while ((await must(app.api(key, 'GET /memories?statuses=queued&statuses=working&limit=1'))).body.total)
        await sleep(100);
    }
    const calls = {
      listar_memorias: () => app.rest(key, 'listar_memorias'),
      abrir_contexto: () => app.rest(key, 'abrir_contexto', { memoria_id: memoryId }),
      verificar_citacao: () => app.tool(key, 'verificar_citacao', { citacao_texto: pages[7].split('. ')[3] }),
      'add a note': () => app.api(key, 'POST /items', { memoryId, text: 'A note to find later', page: 1 }),
      listar_itens: () => app.rest(key, 'listar_itens'),
      "the web app's library": () => app.api(key, 'GET /memories?query=lecture'),
    };
    const rows = [];
    for (const size of large ? [1000, 10_000] : [1000]) {
      const added = size - count;
      rows.push({
        work: `upload to searchable, for each of ${added} small files`,
        ours: (await timed(() => growTo(size))) / added,
        unit: 'ms',
      });
      for (const [name, call] of Object.entries(calls)) {
        rows.push({
          work: `${name}, ${size} memories`,
          ours: median(await times(ROUNDS, () => must(call()))),
          unit: 'ms',
        });
      }
    }
    return [...rows, { work: 'peak memory of the server', ours: (await app.probe()).peakMb, unit: 'MB' }];
  });
