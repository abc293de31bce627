import { withServer } from './measure.mjs';
import { answerSpans, HELD_OUT, importSet, questionSets } from './question-sets.mjs';

async function score(app, set) {
  const isSource = await importSet(app, set);
  const ranks = [];
  for (const question of set.queries.slice(0, HELD_OUT)) {
    const holdsAnswer = ({ memoria_id, citacao, trecho }) =>
      isSource(question, memoria_id, citacao.pagina) && answerSpans(trecho, question.answers).length > 0;
    ranks.push((await app.search(app.key, question.text)).findIndex(holdsAnswer));
  }
  const share = (holds) => ({ ours: (100 * ranks.filter(holds).length) / ranks.length, unit: '%' });
  return [
    { work: `${set.name}: the answer is first`, ...share((rank) => rank === 0) },
    { work: `${set.name}: the answer is in the top 8`, ...share((rank) => rank >= 0) },
  ];
}

/** Made-up text answers no question, so this measures only a folder's question sets. */
export async function answers({ profile, folder }) {
  const rows = [];
  for (const set of folder ? questionSets(folder) : [])
    rows.push(...(await withServer(profile, (app) => score(app, set))));
  return rows;
}
