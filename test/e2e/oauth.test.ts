import { randomUUID } from 'node:crypto';
import { Agent, fetch as fetchWith } from 'undici';
import { expect, test } from 'vitest';
import { startApp } from '../support/app.js';
import { startAssistant } from '../support/assistant.js';
import { accessibilityFaults, PHONE, startBrowser } from '../support/browser.js';
import { oauthClient } from '../support/oauth.js';
import { startProxy } from '../support/proxy.js';
import { givePassword, signIn, typePassword } from '../support/session.js';

const app = await startApp();
const proxy = await startProxy({ tls: true });
const hidden = await startApp({ LEMBRA_PUBLIC_URL: proxy.url, LEMBRA_TRUSTED_PROXIES: '127.0.0.1' });
proxy.target = hidden.url;
const browser = startBrowser(app);

const dispatcher = new Agent({ connect: { ca: proxy.pem } });
async function trustingProxy(url, init) {
  const reply = await fetchWith(url, { ...init, headers: [...new Headers(init?.headers)], dispatcher });
  return new Response(reply.body, { status: reply.status, headers: [...reply.headers] });
}
const SITES = {
  directly: { server: app, url: app.url, fetch: undefined },
  'behind a TLS proxy': { server: hidden, url: proxy.url, fetch: trustingProxy },
};

const RULE = 'O prazo do recurso é de quinze dias úteis.';

async function student(server) {
  const user = await server.newUser();
  await user.importFile('Processo civil.txt', `Sumário da obra.\f${RULE}`);
  await user.importFile('Diário.txt', 'Perdi o prazo do recurso, e não contei a ninguém.');
  return user;
}

test.each([
  [1, '/mcp', 'directly'],
  [1, '/api/public/mcp', 'directly'],
  [2, '/mcp', 'behind a TLS proxy'],
  [2, '/api/public/mcp', 'directly'],
])(
  'a version %i client at %s, %s, goes from a 401 to a scoped search, a refresh and a revocation',
  async (sdk, path, how) => {
    const { server, url, fetch } = SITES[how];
    const user = await student(server);
    await givePassword(server, user);
    const assistant = await startAssistant(sdk, url + path, fetch);
    const page = await browser.open(assistant.authorizeAt, {
      origins: [url, assistant.origin],
      ignoreHTTPSErrors: true,
    });
    await typePassword(page, user.email);
    await page.getByRole('heading', { name: 'Connect Tutor to Lembra?' }).waitFor();
    await page.getByText(new URL(assistant.origin).host).waitFor();
    await page.getByLabel('Only the ones I choose').check();
    expect(await page.getByRole('button', { name: 'Allow' }).isDisabled()).toBe(true);
    await page.getByRole('searchbox').fill('processo');
    await page.getByLabel('Processo civil').check();
    await page.getByLabel('Diário').waitFor({ state: 'detached' });
    if (path === '/mcp') await page.getByRole('radiogroup', { name: 'Flashcards' }).getByText('Read only').click();
    await page.getByRole('button', { name: 'Allow' }).click();

    const { call, tools } = await assistant.connected();
    const names = await tools();
    expect([names.includes('sql_query'), names.includes('sql_execute')]).toEqual([path === '/mcp', false]);
    const found = async () =>
      (await call('buscar_memorias', { query: 'prazo do recurso' })).resultados.map(({ titulo }) => titulo);
    expect(await found()).toEqual(['Processo civil']);

    const { refresh_token } = assistant.kept.tokens;
    const expire = server.services.db.updateTable('oauthAccessToken').set({ expiresAt: new Date().toISOString() });
    await expire.where('userId', '=', user.id).execute();
    expect(await found()).toEqual(['Processo civil']);
    expect(assistant.kept.tokens.refresh_token).not.toBe(refresh_token);

    await page.getByText('Back at the assistant').waitFor();
    await page.goto(`${url}/integrations`);
    await page.getByRole('button', { name: 'Manage Tutor' }).click();
    await page.getByRole('menuitem', { name: 'Revoke' }).click();
    await page.getByRole('dialog').getByRole('button', { name: 'Revoke' }).click();
    await page.getByText('Revoked Tutor.').waitFor();
    await expect(found()).rejects.toThrow(/unauthorized/i);
    expect(await page.context().cookies()).toMatchObject([
      { httpOnly: true, sameSite: 'Lax', secure: url.startsWith('https') },
    ]);
  },
);

async function allowed(sdk, path, user) {
  const assistant = await startAssistant(sdk, app.url + path);
  const page = await browser.open(assistant.authorizeAt, {
    origins: [assistant.origin],
    cookies: await signIn(app, user),
  });
  await page.getByRole('button', { name: 'Allow' }).click();
  await page.getByText('Back at the assistant').waitFor();
  return { page, ...(await assistant.connected()) };
}

test('one connection goes from a question to a cited excerpt, a card, a review and the source again', async () => {
  const { page, call } = await allowed(2, '/mcp', await student(app));
  const [hit] = (await call('buscar_memorias', { query: 'Qual é o prazo do recurso, em dias úteis?' })).resultados;
  expect(hit).toMatchObject({ trecho: RULE, citacao: { pagina: 2 } });
  expect((await call('verificar_citacao', { citacao_texto: 'quinze dias úteis' })).resultado).toBe('exata');

  const values = `('Qual é o prazo do recurso?', 'Quinze dias úteis', '${hit.trecho_id}')`;
  await call('sql_execute', { sql: `INSERT INTO cards (front_text, back_text, source_ref) VALUES ${values}` });
  const { card } = (await call('next_review_card')).data;
  expect(card).toEqual({ cardId: expect.any(String), frontText: 'Qual é o prazo do recurso?' });
  const { source } = (await call('reveal_answer', { cardId: card.cardId })).data;
  const review = { cardId: card.cardId, reviewId: randomUUID(), rating: 'Good', reviewedTimeZone: 'America/Sao_Paulo' };
  expect((await call('submit_review', review)).data).toMatchObject({ state: 'learning', reps: 1 });

  expect(source).toEqual({ trecho: RULE, citacao: hit.citacao });
  await page.goto(source.citacao.link);
  await page.getByText(RULE).first().waitFor();
});

test('deep research searches and fetches over OAuth', async () => {
  const { call, tools } = await allowed(1, '/mcp/research', await student(app));
  expect(await tools()).toEqual(['search', 'fetch']);
  const [{ id }] = (await call('search', { query: 'quinze dias' })).results;
  expect((await call('fetch', { id })).text).toBe(RULE);
});

test('the consent page suits a phone in Portuguese, shows a name as text, and can be denied', async () => {
  const user = await student(app);
  const redirect_uri = `${app.url}/healthz`;
  const registered = await app.http('/oauth2/register', {
    json: { client_name: `<b>${'x'.repeat(90)}</b>`, redirect_uris: [redirect_uri] },
  });
  const query = (await oauthClient(app, registered.body.client_id)).query({ redirect_uri });
  const options = { ...PHONE, locale: 'pt-BR', colorScheme: 'dark', cookies: await signIn(app, user) };
  const page = await browser.open(`/oauth2/authorize?${query}`, options);
  await page.getByRole('heading', { name: /^Conectar <b>x/ }).waitFor();
  await page.getByLabel('Só as que eu escolher').check();
  await page.getByLabel('Diário').check();
  expect(await accessibilityFaults(page)).toEqual([]);
  expect(await page.evaluate('document.documentElement.scrollWidth')).toBe(PHONE.viewport.width);
  await page.getByRole('button', { name: 'Negar' }).click();
  await page.waitForURL(/healthz\?error=access_denied/);
});
