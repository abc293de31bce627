import { addWholeCards, wholeCards } from '../../../src/cards/bulk.js';
import { listDecks } from '../../../src/cards/decks.js';
import { openWorkspace } from '../../../src/cards/workspaces.js';
import { signedInUser } from '../../support/session.js';

/** A new user of `startApp()`, with calls on their first workspace. */
export async function newStudent(app) {
  const user = await signedInUser(app);
  const workspace = await openWorkspace(app.services.db, user.owner);
  const path = `/workspaces/${workspace.id}`;
  const download = (address) => fetch(new URL(address, app.url), { headers: { authorization: `Bearer ${user.key}` } });
  const upload = (content, name = 'cards') => app.upload(user.key, `POST ${path}/import`, name, content);
  return {
    ...user,
    workspace,
    path,
    download,
    upload,
    /** As the signed-in owner: `call('GET /fit')`. */
    call: (route, json?) => user.page(route.replace(' ', ` /api/v1${path}`), json),
    async import(content) {
      const { status, text, body } = await upload(content);
      if (status !== 200) throw new Error(`The import was refused: ${text}`);
      return body;
    },
    export: async (query) => Buffer.from(await (await download(`/api/v1${path}/export?${query}`)).arrayBuffer()),
    add: (cards) => addWholeCards(app.services, workspace, cards),
    decks: async () => (await listDecks(app.services.db, workspace)).map(({ name, tags }) => ({ name, tags })),
    async cards() {
      const all = [];
      for await (const batch of wholeCards(app.services.db, workspace)) all.push(...batch);
      return all;
    },
  };
}

export const sides = (cards) => cards.map(({ frontText, backText }) => [frontText, backText]);
export const lost = ({ losses }) => Object.fromEntries(losses.map(({ code, count }) => [code, count]));
